#include "search/solve.h"

#include "search/attempt.h"

namespace sliding_block {

Result solve(const Puzzle& puzzle, const Question& question, const Limits& limits,
             const ProgressListener& listener) {
  MemoryBudget budget = budget_for(limits);
  ThreadPool threads(limits.threads, budget);
  return attempt(puzzle, question, limits, {budget, threads}, listener);
}

}  // namespace sliding_block
