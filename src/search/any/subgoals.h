// Solves a puzzle as a series of subproblems, each of which has one more goal than the last and
// starts where the last one ended. Each subproblem is small for weighted A*, because pieces of one
// shape are interchangeable as long as they have no goal.
//
// Moves are reversible, so solving one subproblem cannot make the next unsolvable. And since a
// subproblem has only some of the goals, one without a solution proves that the puzzle has none.
#pragma once

#include <vector>

#include "search/any/incumbent.h"

namespace sliding_block {

class Subgoals final : public Method {
 public:
  // Whether the goal tells many pieces of one shape apart, as in a large tile puzzle.
  static bool suits(const Problem& problem, const Tuning::Any& tuning);

  // No kind may have more goals than pieces.
  Subgoals(Incumbent& incumbent, const Resources& resources)
      : incumbent_(incumbent), resources_(resources) {}

  // The effort is for each subproblem. If one takes more, the next turn begins with that one.
  Turn take_turn(Effort effort) override;

 private:
  Turn solve_subproblem(Effort effort) const;

  Incumbent& incumbent_;
  Resources resources_;
  std::vector<Goal> goals_;  // in the order in which they are filled
  Puzzle subproblem_;
  std::vector<Move> steps_;  // from the puzzle's start to the start of `subproblem_`
};

}  // namespace sliding_block
