// Some solution, soon: the search always resumes from the position that looks best. It counts its
// effort in states, never in seconds, and searches on one thread, so the same puzzle always gets
// the same solution.
#pragma once

#include "puzzle/puzzle.h"
#include "search/resources/resources.h"
#include "search/types/result.h"

namespace sliding_block {

// A solution in single steps, since distances in steps guide best whatever the metric. Undecided
// after so many states, and a few more for each step that the estimate foresees. Pattern databases
// are built first, with that much effort. No kind may have more goals than pieces.
Outcome greedy_steps(const Puzzle& puzzle, StateCount patience, BuildEffort for_patterns,
                     const Resources& resources);

}  // namespace sliding_block
