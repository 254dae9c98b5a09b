// The distance heuristic, which generalises the Manhattan distance of the 15-puzzle. It measures
// how many moves each piece would need to reach a goal if it were alone on the tray. A kind of
// piece that has n goals contributes the n smallest distances of its pieces, and h is the sum over
// the kinds. A piece that has a choice of places contributes its distance to the nearest.
//
// No two pieces share an anchor, so h is zero exactly when every goal is filled. One move changes
// one distance by at most one, and hence the sum by at most one. The heuristic is therefore
// consistent and admissible.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "search/control/resources.h"
#include "search/heuristics/heuristic.h"
#include "search/model/problem.h"
#include "system/memory.h"

namespace sliding_block {

// For one kind: how many moves a piece needs from each anchor to the nearest of the kind's goals,
// if no other piece is in the way.
class DistanceMap {
 public:
  static constexpr MoveCount unreachable = 1 << 30;

  enum class Method : std::uint8_t {
    Table,      // the exact distance, which takes the walls into account
    OpenFloor,  // for a kind with one goal: the distance if there were no walls
    Placed,     // 0 on a goal, and 1 elsewhere
  };

  DistanceMap(const Problem& problem, const Kind& kind, Method method, const Resources& resources);

  Method method() const { return method_; }

  // A goal that can never be filled, because the walls separate it from too many of the kind's
  // pieces. Only the Table method detects this. Its distances hold all the same.
  std::optional<Cell> stranded_goal() const { return stranded_goal_; }

  MoveCount at(Spot anchor) const {
    return method_ == Method::Table ? table_[anchor] : without_table(anchor);
  }

 private:
  MoveCount without_table(Spot anchor) const;

  const Problem* problem_;
  const Kind* kind_;
  Method method_;
  Floor around_goals_;       // the smallest rectangle that holds the kind's goals
  Buffer<MoveCount> table_;  // by spot
  std::optional<Cell> stranded_goal_;
};

// The memory that the tables of one heuristic may take together.
inline constexpr Bytes most_for_distances = mebibytes(64);
Bytes room_for_distances(const Resources& resources);

class DistanceHeuristic final : public Heuristic {
 public:
  // No kind may have more goals than pieces. Once the room for tables is used up, the remaining
  // kinds get a weaker distance that needs none. The kinds in `left_out` contribute nothing.
  DistanceHeuristic(const Problem& problem, const Resources& resources,
                    std::span<const KindId> left_out = {});

  // If there is such a goal, the puzzle has no solution. A kind without a table can hide one, so
  // every heuristic and every method must work on such a puzzle too.
  std::optional<Cell> stranded_goal() const { return stranded_goal_; }

  HeuristicId id() const override { return HeuristicId::Distances; }
  MoveCount of(const Arrangement& position) const override;
  bool respects(const Symmetry& symmetry) const override;
  void sort_moves(const Batch& batch, MoveList& moves, ByDeltaF<MoveList>& lists) const override;

 private:
  struct Term {
    std::optional<DistanceMap> map;              // none if the kind adds nothing
    std::optional<std::size_t> surplus_index{};  // in `surplus_kinds_`, if the kind is there
  };

  void find_cutoffs(const Batch& batch) const;

  const Problem& problem_;
  std::vector<Term> terms_;  // by kind
  // The kinds that have more pieces than goals, so that only their nearest pieces count.
  std::vector<KindId> surplus_kinds_;
  std::optional<Cell> stranded_goal_;
};

}  // namespace sliding_block
