// The last check on a solution before anyone sees it, independent of the search that found it.
#pragma once

#include <span>
#include <vector>

#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

// Plays the moves by the plain rules and returns them with their pieces and routes.
// Throws std::logic_error if one is illegal or the last leaves the puzzle unsolved.
std::vector<PlayedMove> replay(const Puzzle& puzzle, Metric metric, std::span<const Move> moves);

}  // namespace sliding_block
