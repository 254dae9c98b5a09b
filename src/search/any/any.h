// Chooses how to find some solution soon. It counts its effort in states, never in seconds, and
// works on one thread, so the same puzzle always gets the same solution.
#pragma once

#include "search/engine/deepening.h"

namespace sliding_block {

// For a problem that does not start solved and has no stranded goal.
Answer find_any(const Problem& problem, const Distances& distances,
                std::optional<MoveCount> maximum, const Resources& resources);

}  // namespace sliding_block
