// Whether a tile puzzle can be solved, without a search.
//
// Walk the goal's hole to where the start has it; then the two must differ by round trips of the
// hole. Cut the floor into rooms at every cell whose loss would split it. The hole can enter a room
// only by its door, and must leave the same way, so a round trip keeps each tile in its room.
//
//  - A room that is a plain ring can only be rotated.
//  - In any other, just the even permutations can be made (R. M. Wilson's theorem of 1974, for a
//    graph that is 2-connected and bipartite). Two like tiles can make any permutation even.
//
// On an open tray this is the familiar parity rule; in a single row, no tile can pass another.
#pragma once

#include <optional>

#include "search/model/tile_tray.h"

namespace sliding_block {

// Nothing if the goal leaves too much open to tell.
std::optional<bool> is_solvable(const Problem& problem, const TileTray& tray);

}  // namespace sliding_block
