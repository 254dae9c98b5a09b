#include "search/exact/growing_heuristic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "search/heuristics/pattern_heuristic.h"
#include "search/model/reasons.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

constexpr Effort no_try = std::numeric_limits<Effort>::max();

// Unsolvable if one of the selector's databases has shown a deadlock.
Outcome verdict_of(PatternSelector& selector, const Problem& problem, Counters& counters) {
  const std::optional<Pattern> deadlocked = selector.deadlocked_pattern();
  if (!deadlocked) return {};
  counters.count(Event::FoundDeadlock);
  return {Verdict::Unsolvable, {}, deadlock_in_words(problem, *deadlocked)};
}

// The mean number of moves by which the new heuristic exceeds the old one.
double mean_gain(const Heuristic& old, const Heuristic& stronger,
                 std::span<const Arrangement> samples) {
  double gain = 0;
  for (const Arrangement& sample : samples) gain += stronger.of(sample) - old.of(sample);
  return gain / static_cast<double>(std::max<std::size_t>(1, samples.size()));
}

MoveCount in_whole_moves(double gain, const Tuning::Databases& tuning) {
  return static_cast<MoveCount>(std::ceil(gain - tuning.gain_to_round_up));
}

// A heuristic that is larger by k moves proves a bound with about the effort that the search took
// for a bound that is k lower.
bool saves_enough(MoveCount gain, const EffortHistory& history, const Problem& problem,
                  const Tuning::Databases& tuning) {
  const Effort saving =
      problem.has_full_goal() ? tuning.least_saving_with_full_goal : tuning.least_saving;
  return gain >= tuning.least_gain &&
         saving * history.effort_to_prove(history.lower_bound() - gain) <= history.effort();
}

PatternSets patterns_of(const std::vector<AdditiveSet>& sets) {
  PatternSets patterns;
  for (const AdditiveSet& set : sets) {
    patterns.emplace_back();
    for (const auto& database : set) patterns.back().push_back(database->pattern);
  }
  return patterns;
}

Problem reversed(Problem problem) {
  for (Kind& kind : problem.kinds) std::swap(kind.starts, kind.goals);
  return problem;
}

}  // namespace

// Until databases have paid once, little is spent on them, and less the fewer pieces have a goal.
std::vector<AdditiveSet> PatternSupply::propose(Effort so_far,
                                                std::span<const Arrangement> samples) {
  const Tuning::Databases& tuning = resources_.tuning.databases;
  if (!in_use_.empty() && so_far < tuning.least_growth * built_for_) return in_use_;
  built_for_ = so_far;
  const Puzzle& puzzle = problem_.puzzle;
  const EntryCount earned = so_far * tuning.entries_per_state;
  const EntryCount entries = in_use_.empty() ? earned / tuning.first_set_divisor *
                                                   puzzle.goals.size() / puzzle.pieces.size()
                                             : earned * tuning.later_set_factor;
  return selector().choose(entries, {tuning.new_sums, tuning.most_sums}, samples, in_use_);
}

std::vector<AdditiveSet> PatternSupply::rebuild(const PatternSets& patterns, Effort built_for) {
  std::vector<AdditiveSet> sets;
  for (const std::vector<Pattern>& set : patterns) sets.push_back(selector().build(set));
  built_for_ = built_for;
  use(sets);
  return sets;
}

// It is made at first use, since most searches end before they need a database.
PatternSelector& PatternSupply::selector() {
  return selector_ ? *selector_ : selector_.emplace(problem_, projection_, resources_);
}

Outcome PatternSupply::verdict() { return verdict_of(selector(), problem_, resources_.counters); }

GrowingFringeSearch::GrowingFringeSearch(const Problem& problem, const Heuristic& first,
                                         Databases databases, MoveCount maximum,
                                         PatternSupply& patterns, GeneratorFactory& factory,
                                         const Resources& resources)
    : problem_(problem),
      terms_{.maximum = maximum},
      factory_(factory),
      resources_(resources),
      tuning_(resources.tuning.databases),
      patterns_(patterns),
      may_expand_in_parts_(databases != Databases::AtOnce),
      heuristic_(&first),
      search_(resources, databases == Databases::AtOnce ? tuning_.first_try : 0),
      next_patterns_(tuning_.first_try),
      next_holes_(databases == Databases::Never ? no_try : tuning_.first_try) {
  if (databases == Databases::Never || databases == Databases::OfHolesOnly ||
      !Projection::suits(problem))
    next_patterns_ = no_try;
  Checkpoint* const checkpoint = resources.checkpoint;
  if (checkpoint != nullptr) rebuild_saved_heuristic(*checkpoint);
  const bool resumes = checkpoint != nullptr && checkpoint->has_records();
  search_.start(problem_, *heuristic_, terms_, factory_);
  if (resumes) restore_schedule(*checkpoint);
}

// The saved positions are of no use with another heuristic. If this run has too little memory for
// theirs, it may start again, unless that would throw much work away.
void GrowingFringeSearch::rebuild_saved_heuristic(Checkpoint& checkpoint) {
  const PatternSets holes = patterns_in(checkpoint, "hole_pattern");
  const PatternSets patterns = patterns_in(checkpoint, "patterns");
  const Checkpoint::Numbers schedule = checkpoint.note("schedule");
  if (holes.empty() && patterns.empty()) return;
  try {
    if (holes.empty()) {
      built_ = std::make_unique<PatternHeuristic>(
          problem_, patterns_.rebuild(patterns, schedule.at(0)), resources_);
    } else {
      built_ = std::make_unique<HoleHeuristic>(
          problem_, HoleSpace::of(problem_, holes[0][0]).value(), resources_);
    }
    heuristic_ = built_.get();
    tried_version_ = patterns_.version();
  } catch (const LimitReached& limit) {
    if (limit.shortage() != Shortage::Memory) throw;
    if (schedule.at(0) > resources_.tuning.disk.most_effort_to_discard)
      throw LimitReached(
          limit.what() + std::string(" while building the checkpoint's databases again"),
          Shortage::Memory);
    for (const char* name : {"hole_pattern", "patterns"}) checkpoint.set_note(name, {});
    checkpoint.start_again("this run has too little memory for their pattern databases");
  }
}

// When to try larger databases next, and how many hole databases are still to be tried.
void GrowingFringeSearch::save_schedule(Checkpoint& checkpoint) const {
  checkpoint.set_note("schedule", {search_.effort(), next_patterns_, next_holes_,
                                   hole_spaces_ ? hole_spaces_->size() : no_try});
  if (gain_of_holes_) checkpoint.set_note("gain_of_holes", {Word(std::max(0, *gain_of_holes_))});
}

void GrowingFringeSearch::restore_schedule(const Checkpoint& checkpoint) {
  const Checkpoint::Numbers schedule = checkpoint.note("schedule");
  checkpoint.require(!schedule.empty(), "schedule");
  search_.recall(search_->history_on_disk(), schedule.at(0));
  next_patterns_ = schedule.at(1);
  next_holes_ = schedule.at(2);
  if (schedule.at(3) != no_try) {
    hole_spaces_ = hole_spaces_of(problem_);
    hole_spaces_->erase(hole_spaces_->begin(), hole_spaces_->end() - schedule[3]);
  }
  for (const Word gain : checkpoint.note("gain_of_holes"))
    gain_of_holes_ = static_cast<MoveCount>(gain);
}

Outcome GrowingFringeSearch::take_turn(Effort size) {
  Outcome outcome = search_or_strengthen(size);
  if (resources_.checkpoint != nullptr) save_schedule(*resources_.checkpoint);
  return outcome;
}

Outcome GrowingFringeSearch::search_or_strengthen(Effort size) {
  if (search_.effort() >= next_holes_) {
    try_holes();
    return {};
  }
  if (search_.effort() >= next_patterns_ ||
      (next_patterns_ != no_try && patterns_.version() != tried_version_))
    return try_patterns();
  const StateCount states = resources_.counters.states;
  const StateCount expanded = resources_.counters.expanded;
  const bool knew_fewest = search_->fewest().has_value();
  Outcome outcome = search_.take_turn(size);
  states_ += resources_.counters.states - states;
  expanded_ += resources_.counters.expanded - expanded;
  if (search_->fewest() && !knew_fewest) {
    // The reconstruction is often short, so it gets time to end before more databases are built.
    next_patterns_ = std::max(next_patterns_, tuning_.growth_once_found * search_.effort());
  }
  return outcome;
}

Outcome GrowingFringeSearch::try_patterns() {
  next_patterns_ = tuning_.growth * search_.effort();
  const std::vector<Arrangement> samples = search_->sample(tuning_.samples);
  std::vector<AdditiveSet> sets = patterns_.propose(search_.effort(), samples);
  tried_version_ = patterns_.version();
  Outcome outcome = patterns_.verdict();
  if (outcome.is_decided() || sets.empty()) return outcome;

  auto stronger = std::make_unique<PatternHeuristic>(problem_, sets, resources_);
  const MoveCount gain = gain_of(*stronger, samples);
  if (gain < 0) next_patterns_ *= tuning_.delay_after_loss;
  if (!would_pay(gain)) return {};
  adopt(std::move(stronger), patterns_of(sets));
  patterns_.use(std::move(sets));
  tried_version_ = patterns_.version();
  return {};
}

// Each hole database has one more piece in its pattern than the last. That makes it some thirty
// times as large for a smaller gain, so it is built only if that gain would pay.
void GrowingFringeSearch::try_holes() {
  if (!hole_spaces_) hole_spaces_ = hole_spaces_of(problem_);
  next_holes_ = no_try;
  if (hole_spaces_->empty() ||
      memory_to_build(hole_spaces_->front()) > memory_for_databases(resources_.budget))
    return;
  const Effort cost = hole_spaces_->front().size() / tuning_.hole_entries_per_state;
  const Effort if_steep = cost / tuning_.hole_factor_if_steep;
  if (search_.effort() < if_steep || (search_.effort() < cost && !would_pay(tuning_.steep_gain))) {
    next_holes_ = std::clamp(tuning_.least_growth * search_.effort(), if_steep, cost);
    return;
  }
  if (gain_of_holes_ && !would_pay(*gain_of_holes_ / tuning_.next_piece_divisor)) {
    next_holes_ = tuning_.growth * search_.effort();
    return;
  }
  const Pattern pattern = hole_spaces_->front().pattern();
  auto stronger =
      std::make_unique<HoleHeuristic>(problem_, std::move(hole_spaces_->front()), resources_);
  hole_spaces_->erase(hole_spaces_->begin());
  gain_of_holes_ = gain_of(*stronger, search_->sample(tuning_.samples));
  if (!would_pay(*gain_of_holes_)) return;
  adopt(std::move(stronger), {{pattern}});
  patterns_.use({});
  tried_version_ = patterns_.version();
  next_holes_ = tuning_.growth * search_.effort();
}

MoveCount GrowingFringeSearch::gain_of(const Heuristic& stronger,
                                       std::span<const Arrangement> samples) const {
  return in_whole_moves(mean_gain(*heuristic_, stronger, samples), tuning_);
}

// A search that has not begun has nothing to lose.
bool GrowingFringeSearch::would_pay(MoveCount gain) const {
  return (search_.history().effort() == 0 && !built_) ||
         saves_enough(gain, search_.history(), problem_, tuning_);
}

// The new search expands in parts if the old ones stored many more positions than they expanded.
void GrowingFringeSearch::adopt(std::unique_ptr<Heuristic> stronger, const PatternSets& patterns) {
  if (may_expand_in_parts_ &&
      static_cast<double>(states_) >
          resources_.tuning.iterations.least_ratio_for_parts * static_cast<double>(expanded_))
    terms_.expansion = Expansion::Partial;
  if (terms_.expansion == Expansion::Partial) terms_.fewest = search_->fewest();
  search_.stop();
  built_ = std::move(stronger);
  heuristic_ = built_.get();
  if (Checkpoint* const checkpoint = resources_.checkpoint) {
    const bool is_of_holes = heuristic_->id() == HeuristicId::Holes;
    checkpoint->set_note("hole_pattern", note_of(is_of_holes ? patterns : PatternSets()));
    checkpoint->set_note("patterns", note_of(is_of_holes ? PatternSets() : patterns));
    checkpoint->start_again("a stronger heuristic will save more work than they hold");
  }
  search_.start(problem_, *heuristic_, terms_, factory_);
}

struct GrowingBidirectionalSearch::Heuristics {
  Heuristics(const Problem& problem, const std::vector<AdditiveSet>& goal_sets,
             const Problem& reversed, const std::vector<AdditiveSet>& start_sets)
      : to_goal(problem, goal_sets),
        to_start(reversed, start_sets),
        forward(to_goal, to_start, reversed.start(), BalancedHeuristic::Rounding::Down),
        backward(to_start, to_goal, problem.start(), BalancedHeuristic::Rounding::Up) {}

  PatternSums to_goal;
  PatternSums to_start;
  BalancedHeuristic forward;
  BalancedHeuristic backward;
};

GrowingBidirectionalSearch::GrowingBidirectionalSearch(const Problem& problem,
                                                       PatternSupply& toward_goal,
                                                       GeneratorFactory& factory,
                                                       const Resources& resources)
    : problem_(problem),
      reversed_(reversed(problem)),
      factory_(factory),
      resources_(resources),
      toward_goal_(toward_goal),
      toward_start_(reversed_, resources.without_cache()),  // They suit no other start.
      search_(resources),
      next_patterns_(problem.has_full_goal() && Projection::suits(problem)
                         ? resources.tuning.bidirectional.first_databases
                         : no_try) {
  search_.start(problem_, *forward_, *backward_, factory_);
}

Outcome GrowingBidirectionalSearch::take_turn(Effort size) {
  if (search_.effort() >= next_patterns_ && !search_->is_in_last_iteration()) return try_patterns();
  return search_.take_turn(size);
}

// To prove a bound, the two sides' f must add up to that bound plus the sum of their heuristics.
// The gain is therefore what the two f gain, less what that sum does.
Outcome GrowingBidirectionalSearch::try_patterns() {
  const Tuning::Databases& tuning = resources_.tuning.databases;
  next_patterns_ = tuning.growth * search_.effort();
  const std::vector<Arrangement> ahead = search_->sample_forward((tuning.samples + 1) / 2);
  const std::vector<Arrangement> behind = search_->sample_backward((tuning.samples + 1) / 2);
  std::vector<Arrangement> samples = ahead;
  samples.insert(samples.end(), behind.begin(), behind.end());
  const Effort each = search_.effort() / resources_.tuning.bidirectional.effort_over_databases;
  std::vector<AdditiveSet> goal_sets = toward_goal_.propose(each, samples);
  Outcome outcome = toward_goal_.verdict();
  if (outcome.is_decided() || goal_sets.empty()) return outcome;
  std::vector<AdditiveSet> start_sets = toward_start_.propose(each, samples);
  if (start_sets.empty()) return {};

  auto stronger = std::make_shared<const Heuristics>(problem_, goal_sets, reversed_, start_sets);
  const double gain = mean_gain(*forward_, stronger->forward, ahead) +
                      mean_gain(*backward_, stronger->backward, behind) -
                      mean_gain(*forward_, stronger->forward, std::array{problem_.start()});
  if (!saves_enough(in_whole_moves(gain, tuning), search_.history(), problem_, tuning)) return {};
  search_.stop();
  built_ = std::move(stronger);
  forward_ = &built_->forward;
  backward_ = &built_->backward;
  toward_goal_.use(std::move(goal_sets));
  toward_start_.use(std::move(start_sets));
  search_.start(problem_, *forward_, *backward_, factory_);
  return {};
}

Outcome look_for_deadlock(const Problem& problem, Effort effort, const Resources& resources) {
  const Projection projection(problem, resources);
  PatternSelector selector(problem, projection, resources);
  selector.choose(effort * entries_per_effort, {1, 1}, std::array{problem.start()});
  return verdict_of(selector, problem, resources.counters);
}

}  // namespace sliding_block
