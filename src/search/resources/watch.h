// The clock and the tally of a search: it counts the states, remembers what has been proved, tells
// the listener, and ends the search at the time limit or at Ctrl-C.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

#include "search/search.h"

namespace sliding_block {

class Watch {
 public:
  explicit Watch(std::optional<Seconds> limit = {}, ProgressListener listener = {})
      : limit_(limit), listener_(std::move(listener)) {}

  // Every long loop calls this many times a second, from any thread. Throws LimitReached.
  void check();

  void count_states(std::uint64_t states) { states_.fetch_add(states, std::memory_order_relaxed); }
  void count_spilled(Bytes size) { spilled_ += size.count; }
  std::uint64_t states() const { return states_; }

  // No solution has fewer moves than this.
  void prove_at_least(MoveCount moves);
  MoveCount lower_bound() const { return lower_bound_; }

  void end_iteration(MoveCount bound);
  Statistics take_statistics();

 private:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Seconds> limit_;
  ProgressListener listener_;
  std::mutex listener_mutex_;
  Seconds last_report_{};
  std::atomic<MoveCount> lower_bound_ = 0;
  std::atomic<std::uint64_t> states_ = 0;
  std::atomic<std::size_t> spilled_ = 0;
  std::uint64_t states_before_iteration_ = 0;
  std::uint64_t iteration_count_ = 0;
  std::vector<Iteration> iterations_;
};

}  // namespace sliding_block
