// The matching heuristic, for alike pieces with goals. The distance heuristic sends each piece to
// its nearest goal, and so sends many to the same one. This gives each goal a piece of its own, in
// the cheapest way.
//
//     R R R . . .      The goals are the three empty cells. The nearest goal is 3 + 2 + 1 steps
//                      away, but any matching takes 9.
//
// A solution matches pieces to goals too, so the heuristic is admissible. A move changes the cost
// of each matching by at most one, so it is consistent. By steps, and with no other pieces on the
// floor, it is exact for single cells: a piece that is in the way goes on in the other's place.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "search/heuristics/assignment.h"
#include "search/heuristics/distances.h"

namespace sliding_block {

class MatchingHeuristic final : public Heuristic {
 public:
  // The kinds that have several goals. There are none if their tables would be too large.
  static std::vector<KindId> kinds_to_match(const Problem& problem, const Resources& resources);

  // The other kinds count as they do in the distance heuristic.
  MatchingHeuristic(const Problem& problem, std::span<const KindId> kinds,
                    const Resources& resources);

  HeuristicId id() const override { return HeuristicId::Matching; }
  MoveCount of(const Arrangement& position) const override;
  bool respects(const Symmetry& symmetry) const override { return others_.respects(symmetry); }
  void sort_moves(const Batch& batch, MoveList& moves, ByDeltaF<MoveList>& lists) const override;

 private:
  // The costs of an assignment of pieces at these anchors. A piece that gets no goal costs nothing.
  auto costs_for(KindId kind, const Spot* anchors) const {
    return [&maps = maps_[index_of(kind)], anchors](int piece, int goal) {
      return goal < std::ssize(maps) ? maps[goal].at(anchors[piece]) : 0;
    };
  }

  const Problem& problem_;
  Resources resources_;
  DistanceHeuristic others_;
  std::deque<Kind> single_goals_;               // each matched kind, with each of its goals alone
  std::vector<std::vector<DistanceMap>> maps_;  // by kind and goal; none for the other kinds
};

}  // namespace sliding_block
