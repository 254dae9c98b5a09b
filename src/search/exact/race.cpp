#include "search/exact/race.h"

#include <algorithm>
#include <type_traits>

#include "search/model/arrangements.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// Whether one search is ahead of another: it took less effort to prove the highest bound that both
// have proved. But a search is behind if it has already spent more than the other took for the
// bound after that.
bool is_ahead(const EffortHistory& a, const EffortHistory& b) {
  const MoveCount bound = std::min(a.lower_bound(), b.lower_bound());
  if (b.lower_bound() > bound && a.effort() > b.effort_to_prove(bound + 1)) return false;
  if (a.lower_bound() > bound && b.effort() > a.effort_to_prove(bound + 1)) return true;
  return a.effort_to_prove(bound) < b.effort_to_prove(bound);
}

// The backward search needs tables for the whole floor, so on a large one it comes later.
Effort first_try_for(const Problem& problem, const Tuning::Bidirectional& tuning) {
  constexpr int cells_per_state = 16;
  return std::max<Effort>(tuning.first_try, problem.floor.spots() / cells_per_state);
}

}  // namespace

Race::Race(const Problem& problem, Ladder ladder, Ways ways, const FringeSearch::Brief& brief,
           const Resources& resources)
    : problem_(problem),
      ladder_(std::move(ladder)),
      brief_(brief),
      resources_(resources),
      factory_(problem, resources),
      next_try_(ways == Ways::Both ? first_try_for(problem, resources.tuning.bidirectional)
                                   : endless) {}

Turn Race::take_turn(Effort effort) {
  const auto discard_both = [&] {
    fringe_.reset();
    bidirectional_.reset();
  };
  return factory_.with_keys_that_fit([&] { return search_or_climb(effort); }, discard_both);
}

Turn Race::search_or_climb(Effort effort) {
  if (!fringe_ && !bidirectional_) start_fringe_search();
  if (!fringe_) return run(*bidirectional_, effort);

  if (ladder_.is_due(searched_)) return climb();
  if (!wants_partner() && !partner_leads()) bidirectional_.reset();
  if (wants_partner() && !bidirectional_ && can_list_goal_states()) start_partner();
  return bidirectional_ ? give_turn_to_one(effort) : run(*fringe_, effort);
}

Turn Race::climb() {
  const Climb climb = ladder_.climb(
      searched_, fringe_->search.sample(resources_.tuning.databases.samples), &fringe_->history);
  if (climb == Climb::Deadlock) return Turn::unsolvable(ladder_.deadlock());
  if (climb == Climb::Rose) start_fringe_search();
  return Status::InProgress;
}

void Race::start_fringe_search() {
  fringe_.reset();
  in_use_ = ladder_.top();
  fringe_.emplace(resources_, problem_, *in_use_, brief_, factory_);
}

// The fringe search must go through as many values of f as the heuristic falls short at the start.
// A search from both ends can save about half of those, which pays only if they are many.
bool Race::wants_partner() const {
  if (brief_.fewest || searched_ < next_try_) return false;
  const double shortfall =
      100.0 * (lower_bound_ - fringe_->search.start_h()) / std::max(1, lower_bound_);
  return shortfall >= resources_.tuning.bidirectional.least_shortfall;
}

// The fewer pieces have a goal, the less likely the goal states are to be few, and so the less is
// spent on trying to list them. The attempts grow, so that those that fail cost little.
bool Race::can_list_goal_states() {
  constexpr Effort growth = 3;
  constexpr std::size_t most_to_list = 1 << 22;  // A longer list would not fit in memory.
  const Puzzle& puzzle = problem_.puzzle;
  const Effort placements = resources_.tuning.bidirectional.listed_per_state * searched_ *
                            puzzle.goals.size() / puzzle.pieces.size();
  goal_states_ = 0;
  const auto count = [&](const Arrangement& /*goal_state*/) { ++goal_states_; };
  if ((placements <= most_to_list || problem_.has_full_goal()) &&
      for_each_goal_state(problem_, std::min<Effort>(placements, most_to_list), count))
    return true;
  next_try_ = growth * searched_;
  return false;
}

void Race::start_partner() {
  try {
    bidirectional_.emplace(resources_, problem_, brief_.marks, factory_);
    bidirectional_->history.add(goal_states_, 0);
  } catch (const LimitReached&) {
    resources_.clock.check();  // Otherwise memory is short, and the fringe search goes on alone.
    bidirectional_.reset();
    next_try_ = endless;
  }
}

bool Race::partner_leads() const {
  return bidirectional_ && is_ahead(bidirectional_->history, fringe_->history);
}

// The turn goes to the search that has had less for its share. A search leaves the race if it runs
// out of memory, or if it is behind once memory is short.
Turn Race::give_turn_to_one(Effort effort) {
  const auto drop = [&](bool is_fringe) {
    resources_.counters.count(Event::WentOnAlone);
    is_fringe ? fringe_.reset() : bidirectional_.reset();
    next_try_ = endless;
    return Status::InProgress;
  };
  const bool fringe_leads = !partner_leads();
  if (resources_.budget.is_low()) return drop(!fringe_leads);

  resources_.counters.count(Event::Raced);
  const Effort lead = resources_.tuning.bidirectional.lead;
  const bool is_fringe_turn =
      fringe_leads ? fringe_->history.effort() <= lead * bidirectional_->history.effort()
                   : lead * fringe_->history.effort() < bidirectional_->history.effort();
  if (is_fringe_turn != fringe_leads) effort = 1 + effort / lead;
  try {
    return is_fringe_turn ? run(*fringe_, effort) : run(*bidirectional_, effort);
  } catch (const LimitReached&) {
    resources_.clock.check();
    return drop(is_fringe_turn);
  }
}

template <class Search>
Turn Race::run(Runner<Search>& runner, Effort effort) {
  const Effort before = resources_.counters.effort();
  Turn turn = runner.search.take_turn(effort);
  const Effort spent = resources_.counters.effort() - before;
  runner.history.add(spent, runner.search.lower_bound());
  lower_bound_ = std::max(lower_bound_, runner.search.lower_bound());
  if (std::is_same_v<Search, FringeSearch>) searched_ += spent;
  if (fringe_) brief_.fewest = fringe_->search.fewest();
  return turn;
}

}  // namespace sliding_block
