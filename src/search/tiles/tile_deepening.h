// Iterative deepening for tile puzzles: the same recursion, with a memory that keeps nothing
// (IDA*).
#pragma once

#include "search/engine/deepening.h"
#include "search/tiles/tile_tray.h"

namespace sliding_block {

// Whether the estimate is strong enough, and the floor open enough, for this to beat a table.
bool suits_tile_deepening(const Problem& problem, const TileTray& tray);

// The canonical solution. Without a table it could never prove that there is none at all, so the
// puzzle must be known to be solvable.
Answer deepen_tiles(const Problem& problem, const TileTray& tray, std::optional<MoveCount> maximum,
                    const Resources& resources);

}  // namespace sliding_block
