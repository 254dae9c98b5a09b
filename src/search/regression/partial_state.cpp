#include "search/regression/partial_state.h"

#include <algorithm>
#include <utility>

namespace sliding_block {
namespace {

constexpr std::size_t table_shards = 64;
constexpr std::uint32_t end_of_chain = UINT32_MAX;

// States that differ only in their used cells get the same hash, and so meet in one chain.
Word hash_of_places(const PartialState& state) {
  using Words = std::array<Word, sizeof state.anchors / sizeof(Word)>;
  Word hash = index_of(state.route);
  for (const Word word : same_bits<Words>(state.anchors)) hash = mixed(hash + word);
  return hash;
}

}  // namespace

StateTable::StateTable(MemoryBudget& budget) {
  while (shards_.size() < table_shards) shards_.emplace_back(budget);
}

bool StateTable::enter(const PartialState& state) {
  const Word hash = hash_of_places(state);
  Shard& shard = shards_[hash % table_shards];
  const std::lock_guard lock(shard.mutex);
  if (shard.states.size() == shard.first.size()) {
    shard.first.assign(std::max<std::size_t>(1, 2 * shard.states.size()), end_of_chain);
    for (Link stored = 0; stored < shard.states.size(); ++stored) shard.link(stored);
  }
  for (Link at = shard.first[hash / table_shards % shard.first.size()]; at != end_of_chain;
       at = shard.next[at]) {
    const PartialState& other = shard.states[at];
    if (other.moves <= state.moves && is_subset(other.used, state.used) &&
        other.route == state.route && other.anchors == state.anchors)
      return false;
  }
  shard.next.resize(shard.states.size() + 1);
  shard.states.push_back(state);
  shard.link(shard.states.size() - 1);
  return true;
}

void StateTable::Shard::link(Link state) {
  Link& head = first[hash_of_places(states[state]) / table_shards % first.size()];
  next[state] = std::exchange(head, state);
}

void StateTable::clear() {
  for (Shard& shard : shards_) {
    shard.states.clear();
    std::fill(shard.first.begin(), shard.first.end(), end_of_chain);
  }
}

}  // namespace sliding_block
