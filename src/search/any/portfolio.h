// -any and -improve: which methods take turns on a puzzle, and when they stop.
//
//   the exact search   It ends a small puzzle at once, raises the lower bound, and proves that
//                      there is no solution.
//   hole relay         For one goal piece among single cells.
//   planner            On a roomy tray, where a search drowns in pointless moves.
//   subgoals           Where many pieces of one shape have goals, as in a huge number puzzle.
//   width search       Always. With many goals it is the main method: it gets pattern databases,
//                      and starts again with a lower weight after each solution. With few, it gets
//                      through plateaus on which the beams stall.
//   beam searches      With few goals, or on tiles, where they find far shorter solutions than
//                      width search.
//   plan improvement,  Once there is a solution, in place of the planner and the subgoals.
//   windows
//
// Each turn is counted and not timed, so the same puzzle always gets the same solution.
#pragma once

#include <memory>
#include <optional>

#include "search/any/windows.h"
#include "search/control/job.h"

namespace sliding_block {

// The exact search, for the whole problem and for a window of its solution.
struct ExactHelp {
  std::unique_ptr<Method> whole;
  Windows::Solver window;
};

// A limit that is reached ends the search with the best solution so far, if there is one. Returns
// nothing if every method ran out of memory before finding any.
std::optional<Outcome> run_portfolio(const Problem& problem, const Question& question,
                                     ExactHelp exact, ProgressLog& log, const Resources& resources);

}  // namespace sliding_block
