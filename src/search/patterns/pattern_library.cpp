#include "search/patterns/pattern_library.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "search/model/symmetry.h"

namespace sliding_block {
namespace {

constexpr double most_entries = 1.9e9;          // so that an index fits in 31 bits
constexpr std::size_t memory_share = 3;         // the tables take a third of what is free
constexpr BuildEffort worth_sharing = 1 << 20;  // among threads

// Each symmetry gives one more view of every partition, and views cost the search time.
constexpr std::size_t most_new_views = 3;
constexpr std::size_t most_views = 6;

std::size_t words_in(const Partition& partition) {
  std::size_t words = 0;
  for (const auto& database : partition) words += database->words.size();
  return words;
}

// Calls `visit` with each ascending list of this many numbers below the count.
void for_each_subset(std::size_t count, std::size_t size, Interference::Members& chosen,
                     const std::function<void()>& visit) {
  if (chosen.size() == size) return visit();
  for (std::size_t next = chosen.empty() ? 0 : chosen.back() + 1; next < count; ++next) {
    chosen.push_back(next);
    for_each_subset(count, size, chosen, visit);
    chosen.pop_back();
  }
}

std::vector<Group> distinct_groups(const std::vector<std::vector<Group>>& plans) {
  std::set<Group> all;
  for (const std::vector<Group>& groups : plans) all.insert(groups.begin(), groups.end());
  return {all.begin(), all.end()};
}

}  // namespace

PatternLibrary::PatternLibrary(const Problem& problem, const Abstraction& abstraction,
                               const Resources& resources)
    : problem_(problem),
      abstraction_(abstraction),
      resources_(resources),
      start_(problem.start()),
      symmetries_(Symmetry::all_of(problem).size()) {
  for (const Kind& kind : problem.kinds) sizes_.push_back(abstraction.entries_for(kind));
}

std::vector<Partition> PatternLibrary::choose(BuildEffort effort,
                                              std::span<const Arrangement> samples,
                                              std::span<const Partition> present) {
  const Interference interference = measure(effort / 2, samples);
  const std::size_t room = resources_.budget.available().count / memory_share;
  double limit = std::min<double>(most_entries, std::min<std::size_t>(effort, room));
  for (; limit >= 1 && !stuck_; limit /= 3) {
    const std::vector<std::vector<Group>> plans = plan(interference, limit, effort);
    if (plans.empty()) continue;
    const std::vector<Database> held = build(distinct_groups(plans));
    std::vector<Partition> partitions;
    for (const std::vector<Group>& groups : plans) partitions.push_back(build(groups));
    for (const Partition& old : present) {
      const bool is_as_strong = 4 * words_in(old) >= words_in(partitions.front());
      if (is_as_strong && partitions.size() * symmetries_ < most_views &&
          std::count(partitions.begin(), partitions.end(), old) == 0) {
        partitions.push_back(old);
      }
    }
    return partitions;
  }
  return {};
}

Group PatternLibrary::group_of(Members members) const {
  std::sort(members.begin(), members.end());
  Group group;
  for (const std::size_t member : members) group.push_back(problem_.kinds[member].id);
  return group;
}

bool PatternLibrary::has_goal(const Group& group) const {
  return std::any_of(group.begin(), group.end(),
                     [&](KindId kind) { return !problem_.kind(kind).goals.empty(); });
}

// The groups of this many kinds, less the largest if the effort does not buy them all. Those that
// cost the same are taken or left together, so that no kind is favoured.
std::vector<Group> PatternLibrary::affordable_subsets(std::size_t size, BuildEffort effort) const {
  std::map<BuildEffort, std::vector<Group>> by_effort;
  const std::size_t room =
      resources_.budget.available().count / memory_share / resources_.threads.size();
  Members chosen;
  for_each_subset(sizes_.size(), size, chosen, [&] {
    double entries = 1;
    for (const std::size_t member : chosen) entries *= sizes_[member];
    if (entries > std::min(static_cast<double>(effort) / 4, most_entries)) return;
    Group group = group_of(chosen);
    const BuildCost cost = abstraction_.cost_of(group);
    if (has_goal(group) && cost.table.count + cost.scratch.count <= room)
      by_effort[cost.effort].push_back(std::move(group));
  });
  std::vector<Group> groups;
  for (const auto& [cost, alike] : by_effort) {
    if (cost * alike.size() > effort) break;
    effort -= cost * alike.size();
    groups.insert(groups.end(), alike.begin(), alike.end());
  }
  return groups;
}

// Before anything is measured: pieces meet near their goals, so the nearer those are, the more.
// Even pieces that seem never to meet are better together than apart.
Interference PatternLibrary::guess() const {
  constexpr float least_delay = 0.02F;
  constexpr float of_neighbours = 0.2F;
  Interference interference(sizes_.size());
  for (const Kind& a : problem_.kinds) {
    for (const Kind& b : std::span(problem_.kinds).first(index_of(a.id))) {
      float delay = least_delay;
      if (!a.goals.empty() && !b.goals.empty()) {
        const Offset gap = a.goals.front() - b.goals.front();
        delay += of_neighbours / std::max(1, gap.rows * gap.rows + gap.columns * gap.columns);
      }
      interference.add(index_of(a.id), index_of(b.id), delay);
    }
  }
  return interference;
}

// A group's delay is its mean entry, less the delays of all its parts.
Interference PatternLibrary::measure(BuildEffort effort, std::span<const Arrangement> samples) {
  Interference interference = guess();
  std::map<Group, float> delays;
  const auto delay_of = [&](const Group& part) { return delays.contains(part) ? delays[part] : 0; };
  for (std::size_t size = 1; size <= 3 && !stuck_; ++size) {
    const std::vector<Group> groups = affordable_subsets(size, effort);
    if (groups.empty()) break;
    std::vector<float> means(groups.size());
    std::vector<char> are_stuck(groups.size());
    const auto measure_one = [&](std::size_t i, WorkerId /*worker*/) {
      const PatternDatabase database = abstraction_.build(groups[i]);
      for (const Arrangement& sample : samples) means[i] += database.entry(problem_, sample);
      means[i] /= samples.size();
      are_stuck[i] = is_stuck(database);
      resources_.counters.build_effort += abstraction_.cost_of(groups[i]).effort;
    };
    resources_.threads.for_each(groups.size(), measure_one, size > 1 && effort >= worth_sharing);
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const Group& group = groups[i];
      if (are_stuck[i] && !stuck_) stuck_ = group;
      float delay = means[i];
      for (std::size_t k = 0; k < size && size > 1; ++k) {
        delay -= delay_of({group[k]});
        for (std::size_t j = 0; j < k && size > 2; ++j) delay -= delay_of({group[j], group[k]});
      }
      delays[group] = delay;
      if (size == 2) interference.add(index_of(group[0]), index_of(group[1]), delay);
      if (size == 3)
        interference.set(index_of(group[0]), index_of(group[1]), index_of(group[2]), delay / 2);
    }
  }
  return interference;
}

// As many partitions as the effort buys. Those after the first gain less, and may cost less.
std::vector<std::vector<Group>> PatternLibrary::plan(Interference interference, double limit,
                                                     BuildEffort effort) const {
  std::vector<std::vector<Group>> plans;
  for (std::size_t views = 0; views < most_new_views; views += symmetries_) {
    std::vector<Group> groups;
    for (const Members& members : choose_groups(interference, sizes_, limit)) {
      interference.discount(members);
      if (Group group = group_of(members); has_goal(group)) groups.push_back(std::move(group));
    }
    std::sort(groups.begin(), groups.end());
    if (groups.empty() || std::count(plans.begin(), plans.end(), groups) > 0) continue;
    plans.push_back(std::move(groups));
    if (can_afford(distinct_groups(plans), plans.size() == 1 ? effort : effort / 3 * 2)) continue;
    plans.pop_back();
    break;
  }
  return plans;
}

bool PatternLibrary::can_afford(std::span<const Group> groups, BuildEffort effort) const {
  BuildCost all;
  for (const Group& group : groups) {
    const BuildCost cost = abstraction_.cost_of(group);
    all = {all.effort + cost.effort,
           {all.table.count + cost.table.count},
           std::max(all.scratch, cost.scratch)};
  }
  const std::size_t at_once = std::min<std::size_t>(groups.size(), resources_.threads.size());
  const std::size_t share = resources_.budget.available().count / memory_share;
  return all.effort <= effort && all.table.count <= share &&
         all.table.count + at_once * all.scratch.count <= 2 * share;
}

// Each thread builds one database at a time, the largest first.
std::vector<PatternLibrary::Database> PatternLibrary::build(std::span<const Group> groups) {
  std::vector<Database> databases;
  std::vector<std::pair<BuildEffort, std::size_t>> missing;
  for (const Group& group : groups) {
    databases.push_back(built_[group].lock());
    if (!databases.back())
      missing.emplace_back(abstraction_.cost_of(group).effort, databases.size() - 1);
  }
  std::sort(missing.rbegin(), missing.rend());
  const auto build_one = [&](std::size_t job, WorkerId /*worker*/) {
    const auto [effort, i] = missing[job];
    databases[i] = std::make_shared<PatternDatabase>(abstraction_.build(groups[i]));
    resources_.counters.build_effort += effort;
  };
  resources_.threads.for_each(missing.size(), build_one,
                              !missing.empty() && missing[0].first >= worth_sharing / 4);
  for (const Database& database : databases) {
    built_[database->group] = database;
    if (!stuck_ && is_stuck(*database)) stuck_ = database->group;
  }
  return databases;
}

// The builder never reached the start's layout.
bool PatternLibrary::is_stuck(const PatternDatabase& database) const {
  return database.entry(problem_, start_) == 0 &&
         !std::all_of(database.group.begin(), database.group.end(),
                      [&](KindId kind) { return problem_.kind(kind).starts_solved(); });
}

std::optional<Group> PatternLibrary::stuck_group() {
  for (std::size_t i = stuck_ ? stuck_->size() : 0; i-- > 0;) {
    Group fewer = *stuck_;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (has_goal(fewer) && is_stuck(abstraction_.build(fewer))) stuck_ = fewer;
  }
  return stuck_;
}

}  // namespace sliding_block
