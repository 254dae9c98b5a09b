// What one search may spend, and the count of what it has done.
#pragma once

#include "search/resources/buffer.h"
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

// Fresh pages can take seconds to clear, so it looks at the clock meanwhile.
template <class T>
Buffer<T> zeros(std::size_t size, const Resources& resources) {
  constexpr std::size_t stretch = mebibytes(4).count / sizeof(T);
  Buffer<T> buffer(resources.budget);
  buffer.reserve(size);
  while (buffer.size() < size) {
    if (!buffer.empty()) resources.clock.check();
    const std::size_t part = std::min(stretch, size - buffer.size());
    std::fill_n(buffer.extend(part), part, T{});
  }
  return buffer;
}

}  // namespace sliding_block
