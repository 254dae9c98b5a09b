// Iterative deepening that remembers what it has done. It keeps
//
//   - an open list of the positions at which branches were cut, to resume from;
//   - a transposition table of the latest few iterations only, as in frontier search (Korf, Zhang,
//     Thayer and Hohwald, 2005), since a reversible move cannot lead back to an older one;
//   - a closed list of fingerprints, from which the solution is reconstructed at the end.
//
// The heuristic is consistent, so each position is expanded once, at its true depth.
// The first bound at which a goal is found is the fewest moves, and an empty open list proves that
// there is no solution. The fringe search, the bidirectional search and the census are all drivers
// of this.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <optional>

#include "search/exact/closed_list.h"
#include "search/exact/open_list.h"
#include "search/exact/recursion.h"
#include "search/exact/transposition_table.h"

namespace sliding_block {

// What a search that stores positions is looking for. Threads call these functions at the same
// time.
class Target {
 public:
  virtual ~Target() = default;

  // Records the goals among the positions. Returns true if none of them need be searched further.
  virtual bool test(KeySpan positions, Cost cost) = 0;

  // False if the search will end before it could expand positions of this cost. They then need only
  // their goal test.
  virtual bool must_store(Cost cost) const = 0;

  // The depth at which `test` has returned true, if it has.
  virtual std::optional<MoveCount> goal_depth() const { return std::nullopt; }
};

// The solved positions that a search has met, all at one depth.
class FoundGoals final : public Target {
 public:
  FoundGoals(const MoveGenerator& generator, MemoryBudget& budget)
      : generator_(generator), budget_(budget), keys_(generator.key_width(), budget) {}

  bool test(KeySpan positions, Cost cost) override;
  bool must_store(Cost cost) const override { return cost.g != depth_; }
  std::optional<MoveCount> goal_depth() const override {
    return any() ? std::optional(depth()) : std::nullopt;
  }

  bool any() const { return depth_ >= 0; }
  MoveCount depth() const { return depth_; }

  // Only once the threads have stopped.
  KeySpan keys() const { return keys_; }

 private:
  const MoveGenerator& generator_;
  MemoryBudget& budget_;
  std::mutex mutex_;
  Keys keys_;
  std::atomic<MoveCount> depth_ = -1;
};

class Deepening final : private Iteration {
 public:
  // The roots are canonical keys that have the heuristic `h` and would fail the goal test. No
  // position is searched whose f is above the maximum.
  Deepening(Keys roots, MoveCount h, MoveCount maximum, Searchers& searchers, Target& target,
            ClosedList& closed_list, const Resources& resources);

  // The cost at which the search resumes. Nothing once every position has been searched.
  std::optional<Cost> next() const { return open_list_.next(); }
  const OpenList& open_list() const { return open_list_; }
  const TranspositionTable& table() const { return table_; }

  // Whether the latest iteration has searched all that is within its bound.
  bool is_between_iterations() const { return !next() || next()->f > bound_; }

  // Goes on with the latest iteration, or begins the next. Returns when that is complete, when it
  // has spent the effort, or when the first goal is found. The result is what it has spent.
  Effort deepen(Effort effort = endless);

 private:
  Effort spent() const { return resources_.counters.effort() - began_at_; }  // in this turn
  void run_round(Effort effort);
  void search_blocks(WorkerId worker);
  void make_room();

  bool goal_test(KeySpan positions, Cost cost) override;
  bool is_beyond_bound(Cost cost) const override { return cost.f > bound_; }
  bool drop_transpositions(KeySpan batch, Cost cost, Children& children) override;
  void postpone(KeySpan positions, Cost cost) override;
  MoveCount highest_bound() const override { return target_.goal_depth().value_or(maximum_); }
  Pruning pruning() const override {
    return resources_.tuning.uses.move_pruning ? Pruning::On : Pruning::Off;
  }
  bool must_pause(std::size_t calls) override;

  MoveCount bound_;
  MoveCount maximum_;
  Searchers& searchers_;
  Target& target_;
  ClosedList& closed_list_;
  Resources resources_;
  TranspositionTable table_;
  OpenList open_list_;
  bool awaits_first_goal_ = true;
  Effort began_at_ = 0;
  Effort end_of_round_ = 0;  // as `spent` counts
  std::atomic<bool> round_is_ending_ = false;
};

}  // namespace sliding_block
