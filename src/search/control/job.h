// A job is one thing that a user has asked for: a search, a census or a set of new puzzles. This
// file runs a job within its limits, keeps the log of its progress, and runs searches as its steps.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "search/control/resources.h"

namespace sliding_block {

// What a search has proved and found so far, and what each of its iterations cost. Only one
// thread at a time may change it.
class ProgressLog {
 public:
  ProgressLog(const Clock& clock, const Counters& counters) : clock_(clock), counters_(counters) {}

  // No solution has fewer moves than this.
  MoveCount lower_bound() const { return lower_bound_; }
  void prove_at_least(MoveCount moves) { lower_bound_ = std::max(lower_bound(), moves); }

  // The length of the shortest solution so far.
  std::optional<MoveCount> best() const { return best_; }
  void found(MoveCount moves) { best_ = moves; }

  // The iterations of a census go on beyond the fewest moves, so it reports its depth instead.
  std::optional<MoveCount> depth() const {
    return depth_ >= 0 ? std::optional(depth_.load()) : std::nullopt;
  }
  void reach(MoveCount depth) {
    depth_ = depth;
    end_iteration();
  }

  // How far a census or a scramble has come, in words. If it gives up, this is added to the reason.
  const std::string& achievement() const { return achievement_; }
  void achieve(std::string words) { achievement_ = std::move(words); }

  // Records the work since the last call, under the present depth or else the lower bound.
  void end_iteration();

  Statistics take_statistics();

 private:
  const Clock& clock_;
  const Counters& counters_;
  std::atomic<MoveCount> lower_bound_ = 0;
  std::optional<MoveCount> best_;
  std::atomic<MoveCount> depth_ = -1;
  std::string achievement_;
  Statistics statistics_;
};

class DatabaseCache;

// It returns a decided outcome, or throws LimitReached. In a batch it may be run a second time.
using Job = std::function<Outcome(ProgressLog&, const Resources&)>;

// What the jobs of a batch share. search/batch.cpp has the only one.
class BatchContext {
 public:
  using Try = std::function<Result(const Limits&, MemoryBudget&, ThreadPool&)>;

  virtual ~BatchContext() = default;
  virtual Result answer(const Limits& limits, const Try& attempt) = 0;
  virtual DatabaseCache* cache() = 0;  // for the try that is under way; it may be null
};

MemoryBudget budget_for(const Limits& limits);

// Runs a job on the puzzle with a clock and counters of its own. A limit that is reached becomes an
// undecided result.
Result run_within_limits(const Puzzle& puzzle, const Job& job, const Limits& limits,
                         const ProgressListener& listener);

// The same for `job(value, log, resources)`, which sets the value if it finds one.
template <class Value, class Find>
Finding<Value> find_within_limits(const Puzzle& puzzle, Find job, const Limits& limits,
                                  const ProgressListener& listener) {
  std::optional<Value> value;
  Result result =
      run_within_limits(puzzle, std::bind_front(job, std::ref(value)), limits, listener);
  if (!result.is_decided()) value.reset();
  return {std::move(result), std::move(value)};
}

// Calls `search(log, resources)` for a search that is one step of a job. It gets a log and counters
// of its own, since it proves nothing about the job's puzzle, and decides what to do by the effort
// that its counters show. Its counts are then added to those of the job.
template <class Search>
auto run_as_step(const Resources& job, Search search) {
  Counters counters;
  ProgressLog log(job.clock, counters);
  auto result = search(log, job.with(counters));
  job.counters.states += counters.states;
  job.counters.count_expansion(counters.expanded, counters.generated);
  job.counters.other_work += counters.entries_built + counters.other_work;
  return result;
}

}  // namespace sliding_block
