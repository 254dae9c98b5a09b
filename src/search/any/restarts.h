// Restarting weighted A* (Richter, Thayer and Ruml 2010), with the pruning of width search. After
// each solution the search starts again with a lower weight, which takes longer and finds a shorter
// one.
//
// With a ranking, one search goes on from turn to turn. Without, each turn starts anew with the
// top of a ladder of heuristics, and with a higher weight if the last search was cut off. Every
// other turn then goes from the goal to the start if it can, since one direction is often far
// easier.
#pragma once

#include <memory>
#include <optional>

#include "search/any/incumbent.h"
#include "search/any/width_search.h"
#include "search/heuristics/ladder.h"

namespace sliding_block {

class Restarts final : public Method {
 public:
  Restarts(Incumbent& incumbent, const Resources& resources)
      : incumbent_(incumbent), resources_(resources) {}

  Turn take_turn(Effort effort) override;

 private:
  // The weight of h in the first search, and the factors on it after a search that found a solution
  // and after one that did not.
  static constexpr double first_weight = 5;
  static constexpr double after_success = 0.7;
  static constexpr double after_failure = 1.2;

  const Problem& problem_for(bool is_backward);
  const Heuristic& heuristic_for(const Problem& problem, std::optional<Ladder>& ladder,
                                 Effort effort);

  Incumbent& incumbent_;
  Resources resources_;
  double weight_ = first_weight;
  int turns_ = 0;

  // These are made at first use. The problems count steps.
  std::optional<Problem> forward_;
  std::optional<ReversedProblem> backward_;
  std::optional<Ladder> forward_ladder_;
  std::optional<Ladder> backward_ladder_;
  std::unique_ptr<WidthSearch> unfinished_;
};

}  // namespace sliding_block
