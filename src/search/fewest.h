// Chooses how to search for the fewest moves. Every way gives the same answer.
#pragma once

#include "search/engine/deepening.h"

namespace sliding_block {

// The canonical solution of a problem that does not start solved and has no stranded goal.
Answer find_fewest(const Problem& problem, const Distances& distances,
                   std::optional<MoveCount> maximum, const Resources& resources);

}  // namespace sliding_block
