#include "search/resources/watch.h"

#include <algorithm>

#include "search/resources/limit_reached.h"
#include "system/os.h"

namespace sliding_block {
namespace {

constexpr Seconds report_interval{0.1};

// Later iterations are folded into the last entry, so that the list cannot outgrow the limit.
constexpr std::size_t most_iterations_listed = 4096;

}  // namespace

void Watch::check() {
  if (os::was_interrupted()) throw LimitReached("interrupted");
  if (!limit_ && !listener_) return;
  const Seconds now = elapsed();
  if (limit_ && now >= *limit_) throw LimitReached("the time limit was reached");
  if (!listener_) return;
  const std::unique_lock lock(listener_mutex_, std::try_to_lock);
  if (lock && now - last_report_ >= report_interval) {
    last_report_ = now;
    listener_({lower_bound_, states_, now});
  }
}

void Watch::prove_at_least(MoveCount moves) { lower_bound_ = std::max(lower_bound(), moves); }

void Watch::end_iteration(MoveCount bound) {
  if (iteration_count_++ < most_iterations_listed) iterations_.emplace_back();
  Iteration& last = iterations_.back();
  last = {bound, last.states + states_ - states_before_iteration_, elapsed()};
  states_before_iteration_ = states_;
}

Statistics Watch::take_statistics() {
  return {states_, iteration_count_, std::move(iterations_), elapsed(), Bytes{spilled_}};
}

}  // namespace sliding_block
