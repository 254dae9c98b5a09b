// What a search may spend (memory, time and threads), and the record of what it has done.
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
#include <string>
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

// The unit in which all methods are charged: the time that a search with a table takes for one
// state. Effort is counted and not timed, so every choice that rests on it is the same on each run.
using Effort = std::uint64_t;

// A number of entries of a pattern database. Building this many takes one unit of effort.
using EntryCount = std::uint64_t;
inline constexpr EntryCount entries_per_effort = 32;

enum class MethodId : std::uint8_t {
  Plain,
  BreadthFirst,  // for a census
  FringeSearch,
  Bidirectional,
  DeadlockCheck,
  IdaStar,
  ExactSearch,  // the four above together, as one method of -any
  Planner,
  Subgoals,
  Width,
  Beam,
  Improvement,
  Windows,
  Annealing,  // for new puzzles
};

enum class HeuristicId : std::uint8_t { None, Distances, Patterns, Holes, Tiles, Last = Tiles };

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
  SweptTable,
  DroppedStaleEntry,
  ExpandedInParts,
  SpilledToDisk,
  SearchedOnDisk,
  NarrowedRange,
  Resumed,
  SkippedFinishedBranches,
  ExhaustedPositions,
  WalkedWithMarks,
  WalkedWithMixedBatch,
  WalkedInParts,
  BrokeOffIteration,
  Raced,
  WentOnAlone,
  MetInTheMiddle,
  MetAtSeveralDepths,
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

class Checkpoint;
class DatabaseCache;
class MarkedPositions;

struct Resources {
  Resources without_cache() const { return {budget, clock, threads, counters, tuning}; }

  MemoryBudget& budget;
  Clock& clock;
  ThreadPool& threads;
  Counters& counters;
  const Tuning& tuning;
  DatabaseCache* cache = nullptr;    // where several searches share their pattern databases
  MarkedPositions* marks = nullptr;  // where a search leaves its marks, if they are wanted
  Checkpoint* checkpoint = nullptr;  // if the search is to be kept on disk
};

// Calls `search(log, resources)` for a search that is one step of a larger job. It gets a log and
// counters of its own, since it proves nothing about the job's puzzle, and decides what to do by
// the effort that its counters show. Its counts are then added to those of the job.
template <class Search>
auto run_as_step(const Resources& job, Search search) {
  Counters counters;
  ProgressLog log(job.clock, counters);
  auto result =
      search(log, Resources{job.budget, job.clock, job.threads, counters, job.tuning, job.cache});
  job.counters.states += counters.states;
  job.counters.count_expansion(counters.expanded, counters.generated);
  return result;
}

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

// The memory and threads that the limits allow. A batch shares the budget among its searches.
struct Allowance {
  MemoryBudget& budget;
  ThreadPool& threads;
  DatabaseCache* cache = nullptr;
  Checkpoint* checkpoint = nullptr;
};

MemoryBudget budget_for(const Limits& limits);

// All that the limits allow, for a search that shares nothing.
class OwnAllowance {
 public:
  explicit OwnAllowance(const Limits& limits, Checkpoint* checkpoint = nullptr)
      : budget_(budget_for(limits)), threads_(limits.threads, budget_), checkpoint_(checkpoint) {}

  operator Allowance() { return {budget_, threads_, nullptr, checkpoint_}; }

 private:
  MemoryBudget budget_;
  ThreadPool threads_;
  Checkpoint* checkpoint_;
};

// A search of any kind. It returns a decided outcome, or throws LimitReached.
using Job = std::function<Outcome(ProgressLog&, const Resources&)>;

// Runs a job on the puzzle with a clock and counters of its own. A limit that is reached becomes an
// undecided result, and a checkpoint is then committed. Throws CheckpointError.
Result run_within_limits(const Puzzle& puzzle, const Job& job, const Limits& limits,
                         const Allowance& allowance, const ProgressListener& listener);

}  // namespace sliding_block
