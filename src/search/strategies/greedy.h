// Some solution, soon: the search always resumes from the position that looks best. It counts its
// effort in states, never in seconds, and searches on one thread, so the same puzzle always gets
// the same solution.
#pragma once

#include <optional>

#include "puzzle/puzzle.h"
#include "search/resources/resources.h"
#include "search/types/result.h"

namespace sliding_block {

// The states that it may spend, beyond a few for each step that the estimate foresees.
using Patience = std::optional<StateCount>;

// A solution in single steps, since distances in steps guide best whatever the metric. Undecided if
// its patience or the memory runs out. No kind may have more goals than pieces.
Outcome greedy_steps(const Puzzle& puzzle, Patience patience, const Resources& resources);

}  // namespace sliding_block
