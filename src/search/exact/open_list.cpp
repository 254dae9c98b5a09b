#include "search/exact/open_list.h"

#include <algorithm>

namespace sliding_block {

// Each queue is first in, first out. Positions that were made together have many children in
// common, and if they are expanded together the table finds those in the cache.
void OpenList::keep(KeySpan positions, Cost cost) {
  if (positions.empty()) return;
  const std::size_t block_size = std::max<std::size_t>(1, words_per_block_ / positions.width());
  const std::lock_guard lock(mutex_);
  size_ += positions.size();
  std::list<Block>& queue = queues_[{cost.f, cost.h()}];
  while (!positions.empty()) {
    if (queue.empty() || queue.back().positions.size() == block_size) {
      const bool is_first = queue.empty();  // Many queues never need a whole block.
      queue.push_back({Keys(positions.width(), budget_), cost});
      if (!is_first) queue.back().positions.reserve(block_size);
    }
    Keys& block = queue.back().positions;
    const KeySpan part = positions.first(block_size - block.size());
    block.append(part);
    positions = positions.after(part.size());
  }
}

std::optional<Cost> OpenList::next() const {
  const std::lock_guard lock(mutex_);
  if (queues_.empty()) return std::nullopt;
  return queues_.begin()->second.front().cost;
}

std::optional<OpenList::Block> OpenList::take(MoveCount f) {
  const std::lock_guard lock(mutex_);
  const auto first = queues_.begin();
  if (first == queues_.end() || first->first.first != f) return std::nullopt;
  std::list<Block>& queue = first->second;
  Block block = std::move(queue.front());
  queue.pop_front();
  if (queue.empty()) queues_.erase(first);
  size_ -= block.positions.size();
  return block;
}

bool OpenList::holds_at_least(std::size_t words, MoveCount f) const {
  const std::lock_guard lock(mutex_);
  std::size_t sum = 0;
  for (const auto& [rank, queue] : queues_) {
    if (rank.first != f) break;
    for (const Block& block : queue) {
      sum += block.positions.size() * block.positions.width();
      if (sum >= words) return true;
    }
  }
  return false;
}

void OpenList::sample(std::size_t count, Keys& samples) const {
  const std::lock_guard lock(mutex_);
  const std::size_t spacing = 1 + size_ / count;
  std::size_t next = 0;
  for (const auto& [rank, queue] : queues_) {
    for (const Block& block : queue) {
      for (; next < block.positions.size(); next += spacing)
        samples.push_back(block.positions[next]);
      next -= block.positions.size();
    }
  }
}

std::size_t OpenList::size() const {
  const std::lock_guard lock(mutex_);
  return size_;
}

}  // namespace sliding_block
