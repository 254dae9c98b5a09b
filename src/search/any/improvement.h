// Plan improvement: shortens a solution, or plan, by the plan neighbourhood graph search of Nakhost
// and Müller (2010). It gathers all positions within a few moves of any position on the solution's
// path, and then finds the shortest solution that stays among those positions. It thereby finds
// every short cut of up to twice that many moves.
#pragma once

#include <span>
#include <vector>

#include "search/any/incumbent.h"

namespace sliding_block {

// The neighbourhood has up to `positions` positions. The result is no longer than the given
// solution. The problem must suit Successors.
std::vector<Move> search_plan_neighbourhood(const Problem& problem, std::span<const Move> solution,
                                            StateCount positions, const Resources& resources);

// Searches the incumbent's neighbourhood again and again. The neighbourhood grows whenever a search
// in it finds nothing shorter.
class PlanImprovement final : public Method {
 public:
  PlanImprovement(Incumbent& incumbent, const Resources& resources)
      : incumbent_(incumbent), resources_(resources) {}

  Turn take_turn(Effort effort) override;

 private:
  Incumbent& incumbent_;
  Resources resources_;
  std::vector<Move> latest_;  // the solution at the end of its last turn
  StateCount positions_ = 0;  // in the next neighbourhood
  Effort next_effort_ = 0;    // that the next neighbourhood search is expected to take
};

}  // namespace sliding_block
