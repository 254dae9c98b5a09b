// Which methods run for a puzzle, and why. Each is in a folder of its own, and the scheduler in
// control/scheduler.h gives them their turns.
//
// For the fewest moves, every choice gives the same solution:
//
//   IDA*                  Alone, on a tile puzzle that is known to be solvable. Its heuristic is so
//                         strong that to search a position again is quicker than to look it up.
//   fringe search         On every other puzzle. It begins with the pieces' distances as its
//                         heuristic, and builds pattern databases as it grows. One goal piece on a
//                         crowded tray mostly waits for the others, so it begins with no heuristic
//                         and gets only the hole database.
//   deadlock check        Beside that last search, since it builds no databases that would show
//                         that some pieces cannot pass each other.
//   bidirectional search  Joins in once the goal states can be listed, and gets pattern databases
//                         too if every piece has a goal. It halves the depth, but gains less from a
//                         heuristic and pays more for it. Only a trial shows which matters more.
//                         It has no form on disk, and so stays out of a search with a checkpoint.
//
// For -any and -improve, these take turns:
//
//   the exact search      All of the above as one method. It ends a small puzzle at once, raises
//                         the lower bound, and proves that there is no solution.
//   planner               On a roomy tray, where a search drowns in pointless moves.
//   subgoals              Where many pieces of one shape have goals, as in a large number puzzle.
//   width search          Always. With many goals it is the main method: it gets pattern databases,
//                         and starts again with a lower weight after each solution. With few, it
//                         gets through plateaus on which the beams stall.
//   beam searches         With few goals, where they find far shorter solutions than width search.
//   plan improvement,     Once there is a solution, in place of the planner and the subgoals.
//   windows
#pragma once

#include <optional>

#include "search/control/resources.h"
#include "search/heuristics/distances.h"
#include "search/tiles/tile_tray.h"

namespace sliding_block {

// A problem that is not solved at its start, and that no quick proof has refuted.
struct Task {
  const Problem& problem;
  const Question& question;
  const DistanceHeuristic& distances;
  const std::optional<TileTray>& solvable_tiles;
  ProgressLog& log;
  std::optional<Effort> effort{};  // that the search for the fewest may spend
};

// Returns the canonical solution, or Unsolvable, or Undecided once it has spent the effort. Throws
// LimitReached.
Outcome search_for_fewest(const Task& task, const Resources& resources);

// A limit that is reached ends this search with the best solution so far, if there is one. It
// returns Undecided if every method ran out of memory before finding any.
Outcome search_for_any(const Task& task, const Resources& resources);

}  // namespace sliding_block
