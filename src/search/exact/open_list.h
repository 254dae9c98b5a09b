// The open list: the positions at which branches were cut, waiting for the search to resume from
// them. It has one queue for each cost.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "search/control/resources.h"
#include "search/exact/expander.h"
#include "search/movegen/keys.h"

namespace sliding_block {

// Any number of threads may use an open list at once.
class OpenList {
 public:
  struct Block {
    Keys positions;
    Cost cost;
  };

  // Positions are taken in the order of f, and all with the same f make one iteration. Within it
  // the deepest go first, since they are nearest to the goal.
  explicit OpenList(const Resources& resources)
      : words_per_block_(resources.tuning.iterations.words_per_block), budget_(resources.budget) {}

  void keep(KeySpan positions, Cost cost);

  // The cost of the positions that come next, if any are left.
  std::optional<Cost> next() const;

  // Takes the oldest block of those, if it has this f.
  std::optional<Block> take(MoveCount f);

  // Whether the iteration of this f has at least this many words of keys waiting.
  bool holds_at_least(std::size_t words, MoveCount f) const;

  std::size_t size() const;

  // Appends about this many of its positions, evenly spaced.
  void sample(std::size_t count, Keys& samples) const;

 private:
  using Rank = std::pair<MoveCount, MoveCount>;  // f and h

  std::size_t words_per_block_;
  MemoryBudget& budget_;
  mutable std::mutex mutex_;
  std::map<Rank, std::list<Block>> queues_;
  std::size_t size_ = 0;
};

}  // namespace sliding_block
