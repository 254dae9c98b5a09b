// What one search may spend, and the count of what it has done.
#pragma once

#include "search/resources/clock.h"
#include "search/resources/counters.h"
#include "search/resources/memory_budget.h"
#include "search/resources/thread_pool.h"

namespace sliding_block {

struct Resources {
  MemoryBudget& budget;
  Clock& clock;
  ThreadPool& threads;
  Counters& counters;
};

}  // namespace sliding_block
