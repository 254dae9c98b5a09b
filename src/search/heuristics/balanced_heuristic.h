// The heuristics of the two sides of a bidirectional search. One set of pattern databases estimates
// a position's distance to the goal, and another its distance to the start. Each side takes half of
// the distance ahead minus half of the distance behind (Ikeda and others, 1994). A position then
// comes late both if it seems far from the side's target, and if it took more moves to reach than
// the databases say. A search in one direction cannot use that second fact.
//
// One move changes the difference by at most two, so its half is consistent. It is shifted to be
// zero at the target, which makes it admissible. It can be negative.
#pragma once

#include <cstdint>
#include <vector>

#include "search/heuristics/pattern_heuristic.h"

namespace sliding_block {

class BalancedHeuristic final : public Heuristic {
 public:
  // The two sides round in opposite ways, so that the sum of their heuristics is constant.
  enum class Rounding : std::uint8_t { Down, Up };

  // The sums must outlive the heuristic.
  BalancedHeuristic(const PatternSums& ahead, const PatternSums& behind, const Arrangement& target,
                    Rounding rounding);

  HeuristicId id() const override { return HeuristicId::Patterns; }
  MoveCount of(const Arrangement& position) const override;
  bool respects(const Symmetry& symmetry) const override { return symmetry.is_identity(); }
  void sort_moves(const Batch& batch, MoveList& moves, ByDeltaF<MoveList>& lists) const override;

 private:
  MoveCount half_of(MoveCount difference) const { return (difference + rounding_) >> 1; }

  const PatternSums& ahead_;
  const PatternSums& behind_;
  MoveCount rounding_;
  MoveCount at_target_;
};

// The heuristics of both sides, for a problem that has one goal state.
class BalancedPair {
 public:
  // Builds databases toward the start that have the same patterns as these toward the goal. Pieces
  // that are in each other's way in one direction are so in the other too.
  BalancedPair(const Problem& problem, const std::vector<AdditiveSet>& toward_goal,
               const Resources& resources);

  const Heuristic& forward() const { return forward_; }
  const Heuristic& backward() const { return backward_; }

 private:
  ReversedProblem reversed_;
  PatternSums to_goal_;
  PatternSums to_start_;
  BalancedHeuristic forward_;
  BalancedHeuristic backward_;
};

}  // namespace sliding_block
