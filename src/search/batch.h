// Solves many puzzles side by side, within one memory limit. Each core takes a puzzle of its own,
// and one that finds no more to take joins a search that is still running.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <type_traits>

#include "search/control/job.h"
#include "search/heuristics/database_cache.h"
#include "system/thread_pool.h"

namespace sliding_block {

class BatchSolver {
 public:
  // The time limit is for each puzzle, and the memory limit for the whole process.
  explicit BatchSolver(const Limits& limits);

  // Runs the job once on every core, and throws what any of those runs threw.
  void run(const std::function<void()>& job);

  // The job calls this for each of its puzzles. `search(limits, allowance)` returns a Result or a
  // Finding. A puzzle that runs out of memory beside others gets a second try alone.
  template <class Search>
  auto answer(Search search) {
    std::invoke_result_t<Search, Limits, Allowance> found;
    try_beside_others([&](const Limits& limits, const Allowance& allowance) -> const Result& {
      return found = search(limits, allowance);
    });
    return found;
  }

  Result solve(const Puzzle& puzzle, const Question& question);

 private:
  using Try = std::function<const Result&(const Limits&, const Allowance&)>;

  void try_beside_others(const Try& search);
  void try_alone(const Try& search, Seconds spent);

  Limits limits_;
  MemoryBudget budget_;
  DatabaseCache cache_;
  ThreadPool workers_;
  IdleCores idle_cores_ = 0;

  SharedMutex memory_;    // shared by the searches, unless one needs it all
  std::mutex turnstile_;  // keeps new searches out while that one waits
  std::atomic<std::uint64_t> begun_ = 0;
};

}  // namespace sliding_block
