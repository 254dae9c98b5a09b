// Ends a search at its time limit or at Ctrl-C, and ticks while it runs.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "search/types/limits.h"

namespace sliding_block {

class Clock {
 public:
  // Called about ten times a second, by one thread at a time.
  using Tick = std::function<void(Seconds elapsed)>;

  explicit Clock(std::optional<Seconds> limit = {}, Tick tick = {})
      : limit_(limit), tick_(std::move(tick)) {}

  // Every long loop calls this many times a second, from any thread. Throws LimitReached.
  void check();

  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  // Brings the limit forward. Only while no other thread uses the clock.
  void end_within(Seconds time) { limit_ = elapsed() + std::min(time, time_left()); }
  Seconds time_left() const { return limit_ ? *limit_ - elapsed() : Seconds::max(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Seconds> limit_;
  Tick tick_;
  std::mutex tick_mutex_;
  Seconds last_tick_{};
};

}  // namespace sliding_block
