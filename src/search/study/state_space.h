// Explores all positions that the start can reach, in two sweeps. The forward sweep begins at the
// start and collects the solved positions. The backward sweep begins at all of those.
//
// Positions are not canonicalised by symmetry: the mirror image of a position need not be equally
// far from the start, and may not be reachable at all.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "search/control/resources.h"
#include "search/study/sweep.h"
#include "sliding_block.h"

namespace sliding_block {

// Tries to prove, with far less memory than a sweep needs, that the start can reach more than
// `most` positions. False proves nothing, but is rare if the positions are many more than that.
bool surely_has_more_positions(const Problem& problem, PositionCount most,
                               const Resources& resources);

class StateSpace {
 public:
  // If the puzzle is known to be unsolvable, no position is tested against the goal, since a key
  // may be unable to express that goal.
  StateSpace(const Problem& problem, bool is_unsolvable, ProgressLog& log,
             const Resources& resources)
      : problem_(problem),
        is_unsolvable_(is_unsolvable),
        log_(log),
        resources_(resources),
        factory_(problem, resources) {}

  // Runs the forward sweep. Returns false if there are more than `most` positions. The functions
  // below may be called only after it has returned true.
  bool explore(PositionCount most = std::numeric_limits<PositionCount>::max());

  PositionCount positions() const { return reach_->positions; }
  bool is_solvable() const { return reach_->fewest.has_value(); }
  Census census();

  // Picks one of the starts that need `fewest` moves or, if there is none, one of the hardest.
  // Returns nothing if no reachable position is solved.
  std::optional<RatedStart> draw(MoveCount fewest, Seed seed);

 private:
  // What the forward sweep has found.
  struct Reach {
    Keys solved;
    LastLayer farthest;  // without positions if they were too many to keep
    PositionCount positions;
    std::optional<MoveCount> fewest;
  };

  std::optional<Reach> sweep_out(PositionCount most);
  RatedStart draw(MoveCount fewest, Seed seed, ClosedList& closed_list);
  Keys no_keys() const { return {engine_->key_width(), resources_.budget}; }

  const Problem& problem_;
  bool is_unsolvable_;
  ProgressLog& log_;
  Resources resources_;
  ZeroHeuristic zero_heuristic_;
  GeneratorFactory factory_;
  std::optional<Engine> engine_;
  std::optional<Reach> reach_;
};

}  // namespace sliding_block
