#include "search/heuristics/pattern_selection.h"

#include <algorithm>
#include <set>
#include <utility>

#include "search/model/symmetry.h"

namespace sliding_block {
namespace {

// The effort for the databases over the additional effort for measuring interference.
constexpr std::uint64_t effort_over_measuring = 2;
// The limit on a table's size is divided by this number until the databases are affordable.
constexpr std::uint64_t size_limit_divisor = 3;
// The size of a new additive set over that of an old one, up to which the old set is kept. A
// smaller set would seldom have the largest sum.
constexpr std::size_t most_new_over_kept = 4;
// Threads build separate databases once the largest has `entries_worth_sharing` divided by this
// number, since several such databases are together worth sharing.
constexpr std::uint64_t sharing_divisor = 4;

std::vector<Pattern> distinct_patterns(const PatternSets& plans) {
  std::set<Pattern> all;
  for (const std::vector<Pattern>& patterns : plans) all.insert(patterns.begin(), patterns.end());
  return {all.begin(), all.end()};
}

}  // namespace

PatternSelector::PatternSelector(const Problem& problem, const Abstraction& abstraction,
                                 const Resources& resources)
    : problem_(problem),
      abstraction_(abstraction),
      resources_(resources),
      start_(problem.start()),
      symmetries_(Symmetry::all_of(problem).size()) {
  for (const Kind& kind : problem.kinds) sizes_.push_back(abstraction.entries_for(kind));
}

std::vector<AdditiveSet> PatternSelector::choose(EntryCount effort, ViewLimits views,
                                                 std::span<const Arrangement> samples,
                                                 std::span<const AdditiveSet> present) {
  const MeasuredInterference measured = measure_interference(
      problem_, abstraction_, effort / effort_over_measuring, samples, resources_);
  deadlocked_ = measured.deadlocked;
  const std::size_t room = std::min(most_entries, memory_for_databases(resources_.budget).count);
  for (EntryCount limit = std::min<EntryCount>(effort, room); limit > 0 && !deadlocked_;
       limit /= size_limit_divisor) {
    const PatternSets plans =
        plan(measured.interference, static_cast<double>(limit), views.of_new_sets, effort);
    if (plans.empty()) continue;
    std::vector<AdditiveSet> additive_sets = build(plans);
    keep_strongest(views.in_all, {present.begin(), present.end()}, additive_sets);
    return additive_sets;
  }
  return {};
}

// Appends the largest of the present sets to the new ones, as far as the limit on views allows.
void PatternSelector::keep_strongest(std::size_t most_views, std::vector<AdditiveSet> present,
                                     std::vector<AdditiveSet>& additive_sets) const {
  std::stable_sort(present.begin(), present.end(), [](const AdditiveSet& a, const AdditiveSet& b) {
    return words_in(a) > words_in(b);
  });
  for (AdditiveSet& old : present) {
    if (most_new_over_kept * words_in(old) < words_in(additive_sets.front()) ||
        additive_sets.size() * symmetries_ >= most_views)
      return;
    if (std::count(additive_sets.begin(), additive_sets.end(), old) == 0)
      additive_sets.push_back(std::move(old));
  }
}

Pattern PatternSelector::pattern_of(Members members) const {
  std::sort(members.begin(), members.end());
  Pattern pattern;
  for (const std::size_t member : members) pattern.push_back(problem_.kinds[member].id);
  return pattern;
}

// Chooses the patterns of as many different additive sets as the effort and the limit on views
// allow. No table has more than `limit` entries.
PatternSets PatternSelector::plan(Interference interference, double limit, std::size_t most_views,
                                  EntryCount effort) const {
  PatternSets plans;
  for (std::size_t views = 0; views < most_views; views += symmetries_) {
    std::vector<Pattern> patterns;
    for (const Members& members : choose_patterns(interference, sizes_, limit)) {
      interference.discount(members);
      if (Pattern pattern = pattern_of(members); has_goal(problem_, pattern))
        patterns.push_back(std::move(pattern));
    }
    std::sort(patterns.begin(), patterns.end());
    if (patterns.empty() || std::count(plans.begin(), plans.end(), patterns) > 0) continue;
    plans.push_back(std::move(patterns));
    if (can_afford(distinct_patterns(plans), effort)) continue;
    plans.pop_back();
    break;
  }
  return plans;
}

// The answer must not depend on the number of threads, or the choice of databases would.
bool PatternSelector::can_afford(std::span<const Pattern> patterns, EntryCount effort) const {
  BuildCost all;
  for (const Pattern& pattern : patterns) {
    const BuildCost cost = abstraction_.cost_of(pattern);
    if (cost.table.count > most_entries) return false;
    all = {all.effort + cost.effort,
           {all.table.count + cost.table.count},
           std::max(all.scratch, cost.scratch)};
  }
  const std::size_t share = memory_for_databases(resources_.budget).count;
  return all.effort <= effort && all.table.count <= share &&
         all.table.count + all.scratch.count <= 2 * share;
}

// A database that takes all threads is built by itself. The others are built one to a thread, the
// largest first, if the memory suffices for that.
std::vector<PatternSelector::Database> PatternSelector::build(std::span<const Pattern> patterns) {
  std::vector<Database> databases(patterns.size());
  const auto build_one = [&](std::size_t i) {
    databases[i] = std::make_shared<PatternDatabase>(abstraction_.build(patterns[i]));
  };
  std::vector<std::pair<EntryCount, std::size_t>> jobs;
  Bytes tables;
  Bytes scratch;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    databases[i] = built_[patterns[i]].lock();
    if (databases[i]) continue;
    const BuildCost cost = abstraction_.cost_of(patterns[i]);
    resources_.counters.entries_built += cost.effort;
    if (cost.takes_all_threads) {
      build_one(i);
    } else {
      jobs.emplace_back(cost.effort, i);
      tables.count += cost.table.count;
      scratch = std::max(scratch, cost.scratch);
    }
  }
  std::sort(jobs.rbegin(), jobs.rend());
  const EntryCount worth_sharing =
      resources_.tuning.databases.entries_worth_sharing / sharing_divisor;
  const std::size_t at_once = std::min<std::size_t>(jobs.size(), resources_.threads.size());
  const bool fits =
      tables.count + at_once * scratch.count <= 2 * memory_for_databases(resources_.budget).count;
  resources_.threads.for_each(
      jobs.size(), [&](std::size_t job, WorkerId /*worker*/) { build_one(jobs[job].second); },
      fits && !jobs.empty() && jobs.front().first >= worth_sharing);
  for (const Database& database : databases) remember(database);
  return databases;
}

// After the first call of `build`, the others only look the databases up.
std::vector<AdditiveSet> PatternSelector::build(const PatternSets& sets) {
  const std::vector<Database> held = build(distinct_patterns(sets));
  std::vector<AdditiveSet> additive_sets;
  additive_sets.reserve(sets.size());
  for (const std::vector<Pattern>& patterns : sets) additive_sets.push_back(build(patterns));
  return additive_sets;
}

void PatternSelector::remember(const Database& database) {
  built_[database->pattern] = database;
  if (!deadlocked_ && database->is_deadlocked(problem_, start_)) deadlocked_ = database->pattern;
}

std::optional<Pattern> PatternSelector::deadlocked_pattern() {
  for (std::size_t i = deadlocked_ ? deadlocked_->size() : 0; i-- > 0;) {
    Pattern fewer = *deadlocked_;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (has_goal(problem_, fewer) && abstraction_.build(fewer).is_deadlocked(problem_, start_))
      deadlocked_ = fewer;
  }
  return deadlocked_;
}

}  // namespace sliding_block
