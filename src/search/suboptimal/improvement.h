// Plan improvement: shortens a solution, or plan, by the plan neighbourhood graph search of Nakhost
// and Müller (2010). It gathers all positions within a few moves of any position on the solution's
// path, and then finds the shortest solution that stays among those positions. It thereby finds
// every short cut of up to twice that many moves.
#pragma once

#include <span>
#include <vector>

#include "search/control/resources.h"
#include "search/model/problem.h"

namespace sliding_block {

// The neighbourhood has up to `positions` positions. The result is no longer than the given
// solution. The problem must suit Successors.
std::vector<Move> search_plan_neighbourhood(const Problem& problem, std::span<const Move> solution,
                                            StateCount positions, const Resources& resources);

// Holds a solution, and searches its neighbourhood again and again.
class PlanImprovement {
 public:
  PlanImprovement(const Problem& problem, std::vector<Move> solution);

  const std::vector<Move>& solution() const { return solution_; }
  MoveCount length() const { return static_cast<MoveCount>(solution_.size()); }

  // Goes on for at most about this effort. The neighbourhood grows whenever a search in it finds
  // nothing shorter.
  void improve(Effort effort, const Resources& resources);

 private:
  const Problem* problem_;
  std::vector<Move> solution_;
  StateCount positions_;  // in the next neighbourhood
  Effort next_effort_;    // that the next neighbourhood search is expected to take
};

}  // namespace sliding_block
