// Restarting weighted A* (Richter, Thayer and Ruml 2010), with the pruning of width search. After
// each solution the search starts again with a lower weight, which takes longer and finds a shorter
// one.
//
// With a ranking, one search goes on from turn to turn. Without, each turn starts anew with larger
// pattern databases, and with a higher weight if the last search was cut off. Every other turn then
// goes from the goal to the start if it can, since one direction is often far easier.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "search/suboptimal/width_search.h"

namespace sliding_block {

class Restarts {
 public:
  Restarts(const Problem& problem, const Resources& resources);

  // Passes each solution, in single steps, to `offer`. Returns Unsolvable or an undecided outcome.
  Outcome take_turn(Effort effort, const std::function<void(Outcome)>& offer);

 private:
  const Problem& backward();

  Problem forward_;  // in steps
  Resources resources_;
  WidthSearch::Settings settings_;
  int turns_ = 0;
  Puzzle backward_puzzle_;
  std::optional<Problem> backward_;
  std::unique_ptr<Heuristic> heuristic_;
  std::unique_ptr<WidthSearch> unfinished_;
};

}  // namespace sliding_block
