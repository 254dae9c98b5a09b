// The positions at which branches were cut, waiting for the search to resume from them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "search/boards/keys.h"
#include "search/engine/descent.h"
#include "search/search.h"

namespace sliding_block {

// The order in which positions are taken. All with the same first number make one iteration.
//
// For the fewest moves that is the bound. For any solution the estimate weighs far more than the
// depth, which counts just enough to call the search back from a vast dead end. Either way the
// deepest go first, being nearest to the goal.
using Rank = std::pair<std::int64_t, MoveCount>;

constexpr Rank rank_of(Level level, Aim aim) {
  const std::int64_t weight = aim == Aim::Fewest ? 1 : 24;
  return {level.depth + weight * level.estimate(), -level.depth};
}

// Any number of threads may use it at once.
class Fringe {
 public:
  struct Block {
    Keys positions;
    Level level;
  };

  Fringe(Aim aim, Budget& budget) : aim_(aim), budget_(budget) {}

  void keep(KeySpan positions, Level level);

  // The level that comes next, if any is left.
  std::optional<Level> next() const;

  // The oldest block of the next level, if that belongs to the same iteration as `current`.
  std::optional<Block> take(Level current);

  // Whether that iteration has at least this many words of keys waiting.
  bool holds_at_least(std::size_t words, Level current) const;

  std::size_t size() const;

 private:
  Aim aim_;
  Budget& budget_;
  mutable std::mutex mutex_;
  std::map<Rank, std::list<Block>> queues_;
  std::size_t size_ = 0;
};

}  // namespace sliding_block
