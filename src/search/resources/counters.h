// What a search has done so far. Any thread may add to them.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "puzzle/geometry.h"
#include "search/types/limits.h"

namespace sliding_block {

// The turns that a search takes only on some puzzles. A test of one asks whether it was taken.
enum class Event : std::uint8_t {
  FoldedImages,
  SharedAmongThreads,
  MetBetweenEnds,
  BrokeOffIteration,
  WidenedKeys,
  StrengthenedEstimate,
  ReusedDatabases,
  ReusedSweep,
  Last = ReusedSweep,
};

// Counted in entries of a pattern database.
using BuildEffort = std::uint64_t;
inline constexpr BuildEffort build_effort_per_state = 32;  // which take about the same time

struct Counters {
  void count(Event event) { ++events_[index_of(event)]; }
  std::uint64_t times(Event event) const { return events_[index_of(event)]; }

  StateCount effort() const {
    return states + (build_effort + side_effort) / build_effort_per_state;
  }

  std::atomic<StateCount> states = 0;
  std::atomic<BuildEffort> build_effort = 0;
  std::atomic<BuildEffort> side_effort = 0;  // of other work that meets no new state
  std::atomic<std::size_t> spilled_bytes = 0;

 private:
  std::array<std::atomic<std::uint64_t>, index_of(Event::Last) + 1> events_{};
};

}  // namespace sliding_block
