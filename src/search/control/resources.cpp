#include "search/control/resources.h"

#include <numeric>

#include "system/limit_reached.h"

namespace sliding_block {

void Clock::check() {
  constexpr Seconds tick_interval{0.1};
  if (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed))
    throw LimitReached("interrupted");
  if (!limit_ && !tick_) return;
  const Seconds now = elapsed();
  if (limit_ && now >= *limit_) throw LimitReached("the time limit was reached", Shortage::Time);
  if (!tick_) return;
  const std::unique_lock lock(tick_mutex_, std::try_to_lock);
  if (lock && now - last_tick_ >= tick_interval) {
    last_tick_ = now;
    tick_(now);
  }
}

std::uint64_t Counters::times(Event event) const {
  const ByHeuristic& all = events_[index_of(event)];
  return std::accumulate(all.begin(), all.end(), std::uint64_t{0});
}

}  // namespace sliding_block
