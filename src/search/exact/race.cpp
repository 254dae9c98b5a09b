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
    stop_partner();
  };
  return factory_.with_keys_that_fit([&] { return search_or_climb(effort); }, discard_both);
}

Turn Race::search_or_climb(Effort effort) {
  if (!fringe_ && !bidirectional_) start_fringe_search();
  if (!fringe_) return run(*bidirectional_, effort);

  const bool is_ending = balanced_ && bidirectional_->search.is_in_last_iteration();
  if (ladder_.is_due(searched_) && !is_ending) return climb();
  if (const Partner wanted = wanted_partner(); wanted != partner() && !partner_leads()) {
    stop_partner();
    if (wanted != Partner::None && can_list_goal_states()) start_partner(wanted);
  }
  return bidirectional_ ? give_turn_to_one(effort) : run(*fringe_, effort);
}

// BAE* uses the ladder's databases too. It starts again with new ones at once only if it leads.
Turn Race::climb() {
  const bool balanced_leads = balanced_ && partner_leads();
  const Climb climb =
      ladder_.climb(searched_, fringe_->search.sample(resources_.tuning.databases.samples),
                    balanced_leads ? &bidirectional_->history : &fringe_->history);
  if (climb == Climb::Deadlock) return Turn::unsolvable(ladder_.deadlock());
  if (climb == Climb::Stayed) return Status::InProgress;
  start_fringe_search();
  if (balanced_) stop_partner();
  if (balanced_leads && !ladder_.sets().empty()) start_partner(Partner::Balanced);
  return Status::InProgress;
}

void Race::start_fringe_search() {
  fringe_.reset();
  in_use_ = ladder_.top();
  fringe_.emplace(resources_, problem_, *in_use_, brief_, factory_);
}

Race::Partner Race::partner() const {
  if (!bidirectional_) return Partner::None;
  return balanced_ ? Partner::Balanced : Partner::BreadthFirst;
}

// The fringe search must go through as many values of f as the heuristic falls short at the start.
// A search from both ends can save about half of those, which pays only if they are many. BAE*
// needs databases toward the start too, and those need a single goal state to begin from.
Race::Partner Race::wanted_partner() const {
  if (brief_.fewest || searched_ < next_try_) return Partner::None;
  const Tuning::Bidirectional& tuning = resources_.tuning.bidirectional;
  const double shortfall =
      100.0 * (lower_bound_ - fringe_->search.start_h()) / std::max(1, lower_bound_);
  Effort to_build = 0;
  for (const AdditiveSet& set : ladder_.sets())
    to_build += words_in(set) * sizeof(Word) / entries_per_effort;
  const bool may_balance = !ladder_.sets().empty() && problem_.has_full_goal() &&
                           searched_ >= tuning.first_balanced &&
                           fringe_->history.effort() >= tuning.search_over_databases * to_build;
  if (balanced_ || (may_balance && shortfall >= tuning.shortfall_for_balanced))
    return Partner::Balanced;
  return shortfall >= tuning.shortfall_for_breadth_first ? Partner::BreadthFirst : Partner::None;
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

void Race::start_partner(Partner partner) {
  try {
    if (partner == Partner::Balanced) balanced_.emplace(problem_, ladder_.sets(), resources_);
    bidirectional_.emplace(resources_, problem_, balanced_ ? balanced_->forward() : zero_,
                           balanced_ ? balanced_->backward() : zero_, brief_.marks, factory_);
    bidirectional_->history.add(goal_states_, 0);
  } catch (const LimitReached&) {
    resources_.clock.check();  // Otherwise memory is short, and the fringe search goes on alone.
    stop_partner();
    next_try_ = endless;
  }
}

void Race::stop_partner() {
  bidirectional_.reset();
  balanced_.reset();
}

bool Race::partner_leads() const {
  return bidirectional_ && is_ahead(bidirectional_->history, fringe_->history);
}

// The turn goes to the search that has had less for its share. A search leaves the race if it runs
// out of memory, or if it is behind once memory is short.
Turn Race::give_turn_to_one(Effort effort) {
  const auto drop = [&](bool is_fringe) {
    resources_.counters.count(Event::WentOnAlone);
    is_fringe ? fringe_.reset() : stop_partner();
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
  if (balanced_ || std::is_same_v<Search, FringeSearch>) searched_ += spent;
  if (fringe_) brief_.fewest = fringe_->search.fewest();
  return turn;
}

}  // namespace sliding_block
