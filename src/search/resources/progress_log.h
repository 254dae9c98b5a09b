// What a search has proved and found so far, and what each of its iterations cost.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <optional>
#include <utility>

#include "search/resources/clock.h"
#include "search/resources/counters.h"
#include "search/types/result.h"

namespace sliding_block {

class ProgressLog {
 public:
  ProgressLog(const Clock& clock, const Counters& counters) : clock_(clock), counters_(counters) {}

  // No solution has fewer moves than this. Any thread may ask.
  MoveCount lower_bound() const { return lower_bound_; }
  void prove_at_least(MoveCount moves) { lower_bound_ = std::max(lower_bound(), moves); }

  // The length of the shortest solution so far. Only the search's first thread may change it.
  std::optional<MoveCount> best() const { return best_; }
  void found(MoveCount moves) { best_ = moves; }

  // For a study, whose iterations go on beyond the fewest moves. Likewise only the first thread.
  std::optional<MoveCount> depth() const { return depth_; }
  void reach(MoveCount depth) {
    depth_ = depth;
    end_iteration();
  }

  // The iteration at the present depth, or else at the lower bound.
  void end_iteration() {
    if (statistics_.iteration_count++ < most_listed) statistics_.iterations.emplace_back();
    Statistics::Iteration& last = statistics_.iterations.back();
    const StateCount before = std::exchange(statistics_.states, counters_.states);
    last = {depth_.value_or(lower_bound()), last.states + statistics_.states - before,
            clock_.elapsed()};
  }

  Statistics take_statistics() {
    statistics_.states = counters_.states;
    statistics_.elapsed = clock_.elapsed();
    statistics_.spilled = {counters_.spilled_bytes};
    return std::move(statistics_);
  }

 private:
  // Later iterations are folded into the last entry, so that the list cannot outgrow the limit.
  static constexpr std::size_t most_listed = 4096;

  const Clock& clock_;
  const Counters& counters_;
  std::atomic<MoveCount> lower_bound_ = 0;
  std::optional<MoveCount> best_;
  std::optional<MoveCount> depth_;
  Statistics statistics_;
};

}  // namespace sliding_block
