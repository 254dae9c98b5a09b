#include "search/strategies/race.h"

#include <algorithm>
#include <utility>

#include "search/model/endings.h"
#include "search/strategies/both_ends.h"

namespace sliding_block {

Race::Race(const Problem& problem, std::unique_ptr<Strategy> from_start, GeneratorFactory& factory,
           const Resources& resources)
    : problem_(problem),
      factory_(factory),
      resources_(resources),
      from_start_(std::move(from_start), 0, resources),
      // A second search needs tables of its own for the whole floor, which the first must have
      // earned.
      next_try_(std::max(1024, problem.floor.spots() / 16)) {}

Outcome Race::advance() {
  constexpr StateCount share_of_second_place = 8;  // an eighth of the leader's effort
  if (!both_ends_ && from_start_.effort() >= next_try_) try_to_start_both_ends();
  if (!both_ends_) return from_start_.advance();

  Runner<Strategy>& first = both_ends_lead() ? *both_ends_ : from_start_;
  Runner<Strategy>& second = both_ends_lead() ? from_start_ : *both_ends_;
  return (second.effort() * share_of_second_place < first.effort() ? second : first).advance();
}

MoveCount Race::lower_bound() const {
  return std::max(from_start_.lower_bound(), both_ends_ ? both_ends_->lower_bound() : 0);
}

bool Race::both_ends_lead() const {
  const MoveCount bound = std::min(both_ends_->lower_bound(), from_start_.lower_bound());
  return both_ends_->effort_to_prove(bound) < from_start_.effort_to_prove(bound);
}

// The fewer pieces have a goal, the less likely the solved positions are to be few, and the less is
// spent on trying to list them.
void Race::try_to_start_both_ends() {
  constexpr StateCount most_effort = 1 << 22;
  const Puzzle& puzzle = problem_.puzzle;
  const StateCount effort = from_start_.effort() * puzzle.goals.size() / puzzle.pieces.size();
  next_try_ = 3 * from_start_.effort();
  StateCount endings = 0;
  if (effort <= most_effort &&
      for_each_ending(problem_, effort, [&](const Arrangement&) { ++endings; })) {
    both_ends_.emplace(std::make_unique<BothEnds>(problem_, factory_, resources_), endings,
                       resources_);
  }
}

}  // namespace sliding_block
