// Explores all positions that the start can reach, by the two sweeps of sweep.h.
//
// Positions are not canonicalised by symmetry: the mirror image of a position need not be equally
// far from the start, and may not be reachable at all.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "search/census/sweep.h"

namespace sliding_block {

// Where the positions are kept, if not in memory.
struct Storage {
  std::size_t key_capacity;  // to begin with: see GeneratorFactory
  std::function<std::unique_ptr<Sweeps>(Engine&, GoalTest)> make_sweeps;
};

class StateSpace {
 public:
  StateSpace(const Problem& problem, GoalTest goal_test, ProgressLog& log,
             const Resources& resources, std::optional<Storage> storage = {});

  // Runs the first sweep. Returns false if there are more than `most` positions. The functions
  // below may be called only after it has returned true, and of the last two only one, once.
  bool explore(PositionCount most = std::numeric_limits<PositionCount>::max());

  PositionCount positions() const;
  bool is_solvable() const { return reach_.fewest.has_value(); }
  Census census();

  // Picks one of the starts that need `fewest` moves or, if there is none, one of the hardest.
  // Returns nothing if no reachable position is solved.
  std::optional<RatedStart> draw(MoveCount fewest, Seed seed);

 private:
  bool sweep_out(PositionCount most);
  RatedStart sweep_back(MoveCount wanted, Seed seed, MoveCount deepest_closed);

  const Problem& problem_;
  GoalTest goal_test_;
  ProgressLog& log_;
  Resources resources_;
  std::optional<Storage> storage_;
  ZeroHeuristic zero_heuristic_;
  GeneratorFactory factory_;
  std::optional<Engine> engine_;
  std::unique_ptr<Sweeps> sweeps_;
  FirstSweep reach_;
};

}  // namespace sliding_block
