// The positions that have passed the goal test, all at one depth. Any thread may add to them.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>

#include "search/engine/level.h"
#include "search/moves/keys.h"
#include "system/invariant.h"

namespace sliding_block {

// Appends those of the positions that end the search. Threads call it side by side.
using GoalTest = std::function<void(KeySpan positions, Keys& passed)>;

class Finds {
 public:
  Finds(GoalTest test, std::size_t key_width, MemoryBudget& budget)
      : test_(std::move(test)), budget_(budget), keys_(key_width, budget) {}

  // Whether any of them passed.
  bool test(KeySpan positions, Level level) {
    Keys passed(positions.width(), budget_);
    test_(positions, passed);
    if (passed.empty()) return false;
    const std::lock_guard lock(mutex_);
    INVARIANT(!any() || depth_ == level.depth);
    keys_.append(passed);
    depth_ = level.depth;
    return true;
  }

  bool any() const { return depth_ >= 0; }
  MoveCount depth() const { return depth_; }

  // Once the threads have stopped.
  Keys take_keys() { return std::move(keys_); }

 private:
  GoalTest test_;
  MemoryBudget& budget_;
  std::mutex mutex_;
  Keys keys_;
  std::atomic<MoveCount> depth_ = -1;
};

}  // namespace sliding_block
