// A sweep is a breadth-first search that visits every position that some roots can reach. Moves are
// reversible, so the latest three layers suffice to detect duplicates, and no others are kept
// (frontier search: Korf, Zhang, Thayer and Hohwald 2005).
//
// A census takes two. The first goes out from the start and collects the solved positions. The
// second goes back from all of those at once (retrograde analysis), so the depth at which it meets
// a position is the fewest moves that the position needs.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "search/census/random_pick.h"
#include "search/control/job.h"
#include "search/exact/deepening.h"
#include "search/exact/engine.h"

namespace sliding_block {

// What the first sweep has found.
struct FirstSweep {
  std::vector<PositionCount> by_distance{};
  PositionCount solved = 0;
  std::optional<MoveCount> fewest{};
};

// If a puzzle is known to be unsolvable, a key may be unable to express its goal.
enum class GoalTest : std::uint8_t { Applied, Skipped };

// The two sweeps, wherever their positions are kept. The closed positions are those of the second.
class Sweeps : public ClosedPositions {
 public:
  // Goes on with the present sweep for a while. Returns false, with nothing done, if it has ended.
  virtual bool advance() = 0;

  // Of the present sweep: its last complete layer, and at least the positions up to there.
  virtual MoveCount depth() const = 0;
  virtual PositionCount visited() const = 0;

  // The fewest moves are known as soon as the first sweep has met a solved position, and the rest
  // once it has ended.
  virtual std::optional<MoveCount> fewest() const = 0;
  virtual FirstSweep reach() const = 0;

  // Begins the second sweep. It must keep the closed positions up to this depth.
  virtual void turn_back(MoveCount deepest_closed) = 0;
  virtual bool has_turned_back() const = 0;

  // Visits the positions at `depth()`, a part at a time.
  virtual void for_last_layer(const std::function<void(KeySpan)>& visit) = 0;
};

// This reuses the exact search, with h = 0 and a target that no position ends, so each iteration
// covers the positions at one distance.
class SweepsInMemory final : public Sweeps, private Target {
 public:
  // The engine's heuristic must be zero everywhere, and no root may be given twice.
  SweepsInMemory(Engine& engine, Keys roots, GoalTest goal_test, const Resources& resources);

  bool advance() override;
  MoveCount depth() const override { return static_cast<MoveCount>(sizes_.size()) - 1; }
  PositionCount visited() const override { return visited_; }
  std::optional<MoveCount> fewest() const override { return fewest_; }
  FirstSweep reach() const override { return {sizes_, solved_.size(), fewest_}; }
  void turn_back(MoveCount deepest_closed) override;
  bool has_turned_back() const override { return has_turned_back_; }
  void for_last_layer(const std::function<void(KeySpan)>& visit) override;

  void keep_expanded_at(Keys& positions, MoveCount depth) override {
    closed_list_->keep_expanded_at(positions, depth);
  }

 private:
  bool test(KeySpan positions, Cost cost) override;
  bool must_store(Cost /*cost*/) const override { return true; }

  void begin(ClosedList& closed_list);
  void end_layer();
  void copy_open_list();

  Engine& engine_;
  GoalTest goal_test_;
  Resources resources_;
  Keys roots_;
  bool has_turned_back_ = false;
  ClosedList no_closed_list_;
  std::optional<ClosedList> closed_list_;
  std::optional<Deepening> deepening_;
  std::atomic<PositionCount> visited_ = 0;
  std::vector<PositionCount> sizes_;  // of the complete layers
  Keys last_layer_;                   // empty if it was too large to keep

  std::mutex mutex_;  // for these two
  Keys solved_;
  std::optional<MoveCount> fewest_;
};

// Goes on with a sweep from the solved positions, as far as those that need `wanted` moves or, if
// there are none, those that need the most. Picks one of them at random.
RatedStart pick_start(Sweeps& sweeps, MoveCount wanted, Seed seed, Engine& engine, ProgressLog& log,
                      const Resources& resources);

}  // namespace sliding_block
