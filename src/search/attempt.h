// One search from beginning to end. It turns a limit that is reached into a result.
#pragma once

#include "search/resources/resources.h"
#include "search/solve.h"

namespace sliding_block {

// For the whole process, less what that holds already.
MemoryBudget budget_for(const Limits& limits);

// What a search is lent. Its clock and its counters are its own.
struct Means {
  MemoryBudget& budget;
  ThreadPool& threads;
  PatternShelf* shelf = nullptr;
};

Result attempt(const Puzzle& puzzle, const Question& question, const Limits& limits,
               const Means& means, const ProgressListener& listener = {});

}  // namespace sliding_block
