// An iteration runs in rounds. In a round, the threads take blocks from the fringe and search them.
// The first to run out of work, or to fail, ends it; the others then hand back what they have, and
// the next round shares it out. Between two rounds, one thread has the table to itself.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "search/engine/fringe.h"
#include "search/engine/searcher.h"
#include "search/resources/resources.h"

namespace sliding_block {

// Counted in children made.
using Work = std::uint64_t;
inline constexpr Work unlimited_work = UINT64_MAX;

class Rounds {
 public:
  using SearchBlock = std::function<void(Fringe::Block&, Searcher&)>;

  Rounds(Searchers& searchers, const Resources& resources)
      : searchers_(searchers), resources_(resources) {}

  // One round of the fringe's next iteration. It ends once `work()` has reached the quota.
  void run(Fringe& fringe, Work quota, const SearchBlock& search);

  Work work() const { return work_; }

  // For the threads of a round.
  void count(Work work) { work_ += work; }
  void end() { is_ending_ = true; }
  bool must_pause(std::size_t calls);

 private:
  Searchers& searchers_;
  Resources resources_;
  Work quota_ = 0;
  std::atomic<Work> work_ = 0;
  std::atomic<bool> is_ending_ = false;
};

}  // namespace sliding_block
