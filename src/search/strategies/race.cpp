#include "search/strategies/race.h"

#include <algorithm>
#include <utility>

#include "search/model/endings.h"
#include "search/strategies/both_ends.h"

namespace sliding_block {

Race::Runner::Runner(std::unique_ptr<Strategy> strategy, StateCount states,
                     const Resources& resources)
    : strategy_(std::move(strategy)),
      counters_(resources.counters),
      states_(states),
      milestones_(resources.budget) {
  milestones_.push_back({lower_bound(), states_});
}

Outcome Race::Runner::advance() {
  const StateCount before = counters_.states;
  Outcome outcome = strategy_->advance();
  states_ += counters_.states - before;
  if (lower_bound() > milestones_.back().lower_bound)
    milestones_.push_back({lower_bound(), states_});
  return outcome;
}

bool Race::Runner::is_ahead_of(const Runner& other) const {
  const MoveCount bound = std::min(lower_bound(), other.lower_bound());
  return states_to_prove(bound) < other.states_to_prove(bound);
}

StateCount Race::Runner::states_to_prove(MoveCount bound) const {
  const auto is_short = [&](const Milestone& milestone) { return milestone.lower_bound < bound; };
  return std::partition_point(milestones_.begin(), milestones_.end(), is_short)->states;
}

Race::Race(const Problem& problem, std::unique_ptr<Strategy> from_start, GeneratorFactory& factory,
           const Resources& resources)
    : problem_(problem),
      factory_(factory),
      resources_(resources),
      from_start_(std::move(from_start), 0, resources) {}

Outcome Race::advance() {
  constexpr StateCount share_of_second_place = 8;  // an eighth of the leader's states
  if (!both_ends_ && from_start_.states() >= next_try_) try_to_start_both_ends();
  if (!both_ends_) return from_start_.advance();

  const bool both_ends_lead = both_ends_->is_ahead_of(from_start_);
  Runner& first = both_ends_lead ? *both_ends_ : from_start_;
  Runner& second = both_ends_lead ? from_start_ : *both_ends_;
  return (second.states() * share_of_second_place < first.states() ? second : first).advance();
}

MoveCount Race::lower_bound() const {
  return std::max(from_start_.lower_bound(), both_ends_ ? both_ends_->lower_bound() : 0);
}

// The fewer pieces have a goal, the less likely the solved positions are to be few, and the less is
// spent on trying to list them.
void Race::try_to_start_both_ends() {
  constexpr StateCount most_effort = 1 << 22;
  const Puzzle& puzzle = problem_.puzzle;
  const StateCount effort = from_start_.states() * puzzle.goals.size() / puzzle.pieces.size();
  next_try_ = 3 * from_start_.states();
  StateCount endings = 0;
  if (effort <= most_effort &&
      for_each_ending(problem_, effort, [&](const Arrangement&) { ++endings; })) {
    both_ends_.emplace(std::make_unique<BothEnds>(problem_, factory_, resources_), endings,
                       resources_);
  }
}

}  // namespace sliding_block
