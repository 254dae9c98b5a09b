// What a search may spend (memory, time and threads), and the counts of what it has done.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "core/puzzle.h"
#include "search/tuning.h"
#include "sliding_block.h"
#include "system/memory.h"
#include "system/thread_pool.h"

namespace sliding_block {

// Ends a search at its time limit or when it is cancelled, and reports progress while it runs.
class Clock {
 public:
  // Called about ten times a second, by one thread at a time.
  using Tick = std::function<void(Seconds elapsed)>;

  explicit Clock(const Limits& limits = {}, Tick tick = {})
      : limit_(limits.time), cancel_(limits.cancel), tick_(std::move(tick)) {}

  // Every long loop calls this many times a second, from any thread. Throws LimitReached.
  void check();

  Seconds elapsed() const {
    return stand_in_ ? stand_in_() : std::chrono::steady_clock::now() - start_;
  }
  Seconds time_left() const { return limit_ ? *limit_ - elapsed() : Seconds::max(); }

  // Brings the limit forward. No other thread may be using the clock.
  void end_within(Seconds time) { limit_ = elapsed() + std::min(time, time_left()); }

  // Lets a test say what time it is, so that it does not depend on how fast the machine runs.
  void take_time_from(std::function<Seconds()> stand_in) { stand_in_ = std::move(stand_in); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::function<Seconds()> stand_in_;
  std::optional<Seconds> limit_;
  const std::atomic<bool>* cancel_;
  Tick tick_;
  std::mutex tick_mutex_;
  Seconds last_tick_{};
};

enum class MethodId : std::uint8_t {
  Plain,
  BreadthFirst,  // for a census
  FringeSearch,
  Bidirectional,
  Regression,
  HoleRelay,
  ExternalAStar,
  IdaStar,
  ExactSearch,  // the exact methods together, as one method of -any
  Planner,
  Subgoals,
  Width,
  Beam,
  Improvement,
  Windows,
  Annealing,  // for new puzzles
};

enum class HeuristicId : std::uint8_t {
  None,
  Distances,
  Patterns,
  Holes,
  Tiles,
  Matching,
  Ways,
  Last = Ways
};

// Paths that a search takes only on some puzzles. They are counted so that a test can assert that
// it has exercised them.
enum class Event : std::uint8_t {
  Simplified,
  RefutedBySimplifying,
  UsedSymmetry,
  UsedDoubleWords,
  UsedSparseKeys,
  WidenedKeys,
  SharedAmongThreads,
  GrewTable,
  PurgedTable,
  DroppedStaleEntry,
  SpilledToDisk,
  SearchedOnDisk,
  NarrowedRange,
  Resumed,
  SkippedFinishedBranches,
  ExhaustedPositions,
  WalkedWithMarks,
  WalkedWithMixedBatch,
  BrokeOffIteration,
  Raced,
  WentOnAlone,
  MetInTheMiddle,
  Dived,
  SolvedByRooms,
  SolvedByRelay,
  SolvedByRegression,
  DroppedRoutes,
  StrengthenedHeuristic,
  StrengthenedPruning,
  DroppedMirroredStart,
  CountedAllMoves,
  FoundDeadlock,
  ReusedDatabases,
  ReusedSweep,
  ListedByMarks,
  ListedBySearches,
  SkippedOtherOrders,
  CountedAllStarts,
  RatedBySweeps,
  RatedBySolving,
  WalkedFromDraft,
  TookOffIdlePiece,
  SolvedByPlanner,
  SolvedBySubgoals,
  SolvedByWidth,
  AddedNoveltyLevels,
  SolvedByBeam,
  FinishedBeam,
  ImprovedSolution,
  ShortenedWindow,
  Last = ShortenedWindow,
};

// What a search has done so far. Any thread may add to the counts.
struct Counters {
  Effort effort() const { return states + (entries_built + other_work) / entries_per_effort; }

  void count_expansion(StateCount parents, StateCount children) {
    expanded.fetch_add(parents, std::memory_order_relaxed);
    generated.fetch_add(children, std::memory_order_relaxed);
  }

  // An event is counted under the heuristic that is in use.
  void count(Event event) { ++events_[index_of(event)][index_of(heuristic)]; }
  std::uint64_t times(Event event) const;
  std::uint64_t times(Event event, HeuristicId under) const {
    return events_[index_of(event)][index_of(under)];
  }

  std::atomic<StateCount> states = 0;
  std::atomic<StateCount> expanded = 0;
  std::atomic<StateCount> generated = 0;
  std::atomic<EntryCount> entries_built = 0;
  std::atomic<EntryCount> other_work = 0;  // that meets no new state, as entries of equal time
  std::atomic<std::size_t> spilled_bytes = 0;

  // Whose turn it is. These are set only while no other thread is at work.
  MethodId method = MethodId::FringeSearch;
  HeuristicId heuristic = HeuristicId::None;

 private:
  using ByHeuristic = std::array<std::atomic<std::uint64_t>, index_of(HeuristicId::Last) + 1>;
  std::array<ByHeuristic, index_of(Event::Last) + 1> events_{};
};

// What every part of a search is given: its limits, and its counters.
struct Resources {
  // The same with one thing replaced.
  Resources with(MemoryBudget& other) const { return {other, clock, threads, counters, tuning}; }
  Resources with(Clock& other) const { return {budget, other, threads, counters, tuning}; }
  Resources with(ThreadPool& other) const { return {budget, clock, other, counters, tuning}; }
  Resources with(Counters& other) const { return {budget, clock, threads, other, tuning}; }
  Resources with(const Tuning& other) const { return {budget, clock, threads, counters, other}; }

  MemoryBudget& budget;
  Clock& clock;
  ThreadPool& threads;
  Counters& counters;
  const Tuning& tuning;
};

// Returns a buffer of zeros. Clearing gigabytes of fresh pages takes seconds, so this looks at the
// clock, and can use all threads.
template <class T>
Buffer<T> zeros(std::size_t size, const Resources& resources, bool is_worth_sharing = false) {
  constexpr std::size_t stretch = mebibytes(4).count / sizeof(T);
  Buffer<T> buffer(resources.budget);
  buffer.resize(size);
  const auto clear = [&](std::size_t part, WorkerId /*worker*/) {
    resources.clock.check();
    std::fill_n(&buffer[part * stretch], std::min(stretch, size - part * stretch), T{});
  };
  resources.threads.for_each((size + stretch - 1) / stretch, clear, is_worth_sharing);
  return buffer;
}

}  // namespace sliding_block
