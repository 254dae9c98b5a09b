#include "search/heuristics/database_cache.h"

#include <algorithm>
#include <utility>

namespace sliding_block {
namespace {

// Different puzzles, not counting their starts, whose databases are kept. Each holds memory
// that the searches could use.
constexpr std::size_t most_cached_puzzles = 4;
// Sample positions kept from each search, and in all, so that the next databases suit many
// starts.
constexpr std::size_t samples_per_search = 8;
constexpr std::size_t most_samples = 128;
// The factor by which the requested effort grows between builds, so that all earlier builds
// together cost less than the latest.
constexpr std::uint64_t growth_between_builds = 4;

}  // namespace

DatabaseCache::Reply DatabaseCache::ask(const Problem& problem, AbstractionId abstraction,
                                        EntryCount effort, std::span<const Arrangement> samples) {
  const std::lock_guard lock(mutex_);
  Record& record = record_for(problem, abstraction);
  Reply reply{{}, record.asked += effort, {samples.begin(), samples.end()}};
  reply.samples.insert(reply.samples.end(), record.samples.begin(), record.samples.end());

  const std::span<const Arrangement> few =
      samples.first(std::min(samples_per_search, samples.size()));
  record.samples.insert(record.samples.begin(), few.begin(), few.end());
  record.samples.resize(std::min(most_samples, record.samples.size()));

  if (!record.additive_sets.empty() && record.asked < growth_between_builds * record.spent)
    return {record.additive_sets};
  record.spent = record.asked;
  return reply;
}

void DatabaseCache::put(const Problem& problem, AbstractionId abstraction,
                        std::vector<AdditiveSet> additive_sets) {
  const std::lock_guard lock(mutex_);
  std::vector<AdditiveSet>& held = record_for(problem, abstraction).additive_sets;
  if (held.empty() || words_in(additive_sets.front()) >= words_in(held.front()))
    held = std::move(additive_sets);
}

void DatabaseCache::clear() {
  const std::lock_guard lock(mutex_);
  records_.clear();
}

DatabaseCache::Record& DatabaseCache::record_for(const Problem& problem,
                                                 AbstractionId abstraction) {
  std::vector<KindKey> kinds;
  for (const Kind& kind : problem.kinds)
    kinds.emplace_back(kind.shape(), kind.rule.mobility(), kind.range, kind.pieces(), kind.goals,
                       kind.has_choice);
  CacheKey key{abstraction, problem.metric, problem.puzzle.tray, std::move(kinds)};

  const auto known = std::find_if(records_.begin(), records_.end(),
                                  [&](const Record& record) { return record.key == key; });
  if (known == records_.end()) {
    records_.push_front({std::move(key)});
  } else {
    records_.splice(records_.begin(), records_, known);
  }
  if (records_.size() > most_cached_puzzles) records_.pop_back();
  return records_.front();
}

}  // namespace sliding_block
