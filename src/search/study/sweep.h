// A sweep is a breadth-first search that visits every position that some roots can reach. It reuses
// the exact search, with h = 0 and a goal test that no position passes, so each iteration covers
// the positions at one distance. Moves are reversible, so the latest three layers suffice to detect
// duplicates, and no others are kept (frontier search: Korf, Zhang, Thayer and Hohwald 2005).
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "search/exact/deepening.h"
#include "search/study/study.h"

namespace sliding_block {

class Sweep {
 public:
  // Is called once for each position, including the roots. Several threads call it at once.
  using Visit = std::function<void(KeySpan positions)>;

  // The engine's heuristic must be zero everywhere, and no root may be given twice.
  Sweep(Engine& engine, KeySpan roots, Visit visit, ClosedList& closed_list,
        const Resources& resources);

  // Continues the current iteration for one turn. Returns whether that iteration is now complete.
  bool advance();

  bool is_finished() const { return !deepening_.next(); }
  PositionCount visited() const { return visited_; }

  // The number of positions in each complete layer.
  const std::vector<PositionCount>& sizes() const { return sizes_; }
  MoveCount depth() const { return static_cast<MoveCount>(sizes_.size()) - 1; }

  // Returns the positions at `depth()`, and may be called only between iterations. Once the sweep
  // has finished, the result is empty if those positions were too many to keep.
  Keys deepest() const;

 private:
  void visit_all(KeySpan positions);
  void end_iteration();
  Keys copy_of_open_list() const;

  Visit visit_;
  MemoryBudget& budget_;
  const Tuning& tuning_;
  std::atomic<PositionCount> visited_ = 0;
  Keys kept_;
  FoundGoals found_;
  Deepening deepening_;
  std::vector<PositionCount> sizes_;
};

// The last layer of a sweep, and the sizes of all its layers.
struct LastLayer {
  Keys positions;
  std::vector<PositionCount> sizes{};

  MoveCount depth() const { return static_cast<MoveCount>(sizes.size()) - 1; }
};

// Sweeps from all the solved positions at once (retrograde analysis). Moves are reversible, so the
// depth at which it meets a position is the fewest moves that the position needs. It ends with the
// positions that need `deepest` moves or, if there are none, with those that need the most.
LastLayer sweep_back(Engine& engine, KeySpan solved, MoveCount deepest, ClosedList& closed_list,
                     ProgressLog& log, const Resources& resources);

// Picks one of some positions at random. Each gets a hash of the seed and of where its pieces lie,
// and the lowest hash is picked. So the choice depends neither on the order of the positions nor on
// the encoding of their keys.
class RandomPick {
 public:
  RandomPick(const Problem& problem, Seed seed, MoveGenerator& generator,
             const Resources& resources);

  void offer(KeySpan positions);

  // The puzzle that starts from the picked position. At least one must have been offered.
  SharedPuzzle as_start() const;

 private:
  const Problem& problem_;
  MoveGenerator& generator_;
  Resources resources_;
  std::vector<Word> salts_;  // by piece, in the order of the kinds
  std::vector<Spot> picked_;
  std::optional<Word> lowest_;
};

// Picks one of the layer's positions at random, and returns the puzzle that starts from it.
RatedStart draw_from(const LastLayer& layer, Seed seed, const Problem& problem,
                     MoveGenerator& generator, const Resources& resources);

}  // namespace sliding_block
