// Shortens a solution in a few quick passes. It removes the stretches that return to an earlier
// position, and joins two moves of one piece wherever the moves between them allow it. Unlike plan
// improvement it stores no positions, so it also works on very large trays.
#pragma once

#include <span>
#include <vector>

#include "search/control/resources.h"
#include "search/model/problem.h"

namespace sliding_block {

// Takes a solution in single steps, and returns one in the problem's metric that is no longer.
std::vector<Move> shorten(const Problem& problem, std::span<const Move> steps,
                          const Resources& resources);

}  // namespace sliding_block
