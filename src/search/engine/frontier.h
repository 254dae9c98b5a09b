// A search that remembers: a table of the recent positions, a fringe to resume from, and an archive
// of the rest. With a consistent estimate it expands each position once, at its true depth.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "search/engine/archive.h"
#include "search/engine/descent.h"
#include "search/engine/fringe.h"
#include "search/engine/table.h"

namespace sliding_block {

class Frontier final : private Memory {
 public:
  struct Policy {
    Aim aim = Aim::Fewest;
    MoveCount steepest_rise = Children::most_excess;  // the most excess that any child can have
    std::optional<MoveCount> highest_bound{};         // positions beyond it are dropped
  };

  // Takes folded roots, which all have this estimate. The archive outlives it.
  Frontier(Keys roots, MoveCount estimate, Policy policy, Descents& descents, Archive& archive,
           const Resources& resources);

  // The level at which the next iteration resumes. None once all positions have been searched.
  std::optional<Level> next() const { return fringe_.next(); }
  std::size_t waiting() const { return fringe_.size(); }

  // Runs that iteration. Given an opposite frontier, it also finds the positions that both hold.
  void deepen(const Frontier* opposite = nullptr);

  // The solved or shared positions, and their depth.
  const Keys& finds() const { return finds_; }
  MoveCount depth_of_finds() const { return depth_of_finds_; }

  // Whether the last iteration was broken off after a find, so that there may be others.
  bool broke_off() const { return broke_off_; }

 private:
  void found(std::span<const KeySpan> line, Level level) override;
  bool must_pause(std::size_t recursion) override;
  bool admit(KeySpan batch, Level level, Children& children) override;
  void keep(KeySpan positions, Level level) override;

  void work(WorkerId worker, Level iteration);
  void add_finds(KeySpan positions, MoveCount depth);
  bool is_greedy() const { return policy_.aim == Aim::Any; }
  bool is_beyond_reach(MoveCount bound) const {
    return bound > policy_.highest_bound.value_or(bound);
  }

  // A greedy search meets old positions at any time, so it files all under one bound.
  MoveCount table_bound(MoveCount bound) const { return is_greedy() ? 0 : bound; }

  Policy policy_;
  Descents& descents_;
  Archive& archive_;
  Resources resources_;
  Table table_;
  Fringe fringe_;
  const Frontier* opposite_ = nullptr;

  std::mutex finds_mutex_;
  Keys finds_;
  MoveCount depth_of_finds_ = 0;

  std::atomic<bool> is_pausing_ = false;
  std::atomic<bool> is_solved_ = false;
  std::atomic<bool> broke_off_ = false;

  // Counted in children generated.
  std::atomic<std::uint64_t> work_done_ = 0;
  std::uint64_t break_off_at_ = 0;
  std::uint64_t regroup_at_ = 0;
};

}  // namespace sliding_block
