// The heuristic of additive pattern databases. Its value is the largest sum among some views (see
// pattern_database.h), plus the distances of the kinds that are in no pattern.
//
// Each term of a sum is consistent, and no move changes two terms of one sum. So every sum is
// consistent, and the maximum of consistent heuristics is consistent too.
#pragma once

#include <span>
#include <vector>

#include "search/heuristics/distances.h"
#include "search/heuristics/pattern_database.h"

namespace sliding_block {

class PatternHeuristic final : public Heuristic {
 public:
  PatternHeuristic(const Problem& problem, std::vector<AdditiveSet> additive_sets,
                   const Resources& resources);

  HeuristicId id() const override { return HeuristicId::Patterns; }
  MoveCount of(const Arrangement& position) const override {
    return views_.largest_sum(position) + others_.of(position);
  }
  bool respects(const Symmetry& symmetry) const override { return others_.respects(symmetry); }
  void sort_moves(const Batch& batch, MoveList& moves, ByDeltaF<MoveList>& lists) const override;

 private:
  struct Workspace;
  static constexpr std::size_t in_no_pattern = SIZE_MAX;

  Workspace workspace_for(const Batch& batch, std::size_t moves) const;
  void look_up_positions(const Batch& batch, const Workspace& space) const;
  void look_up_moves(std::span<const BatchMove> moves, const Workspace& space) const;
  void raise_by_view(std::size_t view, std::span<const BatchMove> moves,
                     const Workspace& space) const;

  const Problem& problem_;
  PatternViews views_;
  Pattern kinds_;  // those that are in a pattern of some view
  DistanceHeuristic others_;
  // By kind: the number of its first piece among all pieces of `kinds_`.
  std::vector<std::size_t> first_piece_;
  std::size_t pieces_ = 0;
};

}  // namespace sliding_block
