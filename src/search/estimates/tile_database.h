// For a few tiles, wherever they lie: the fewest moves of these tiles that bring them home, if all
// other tiles are alike and move for nothing.
//
// Each real move moves one tile. So when the groups share no tile, every move is counted in at most
// one of their databases, and the sum of their entries is at most the moves that are left.
#pragma once

#include <cstdint>
#include <span>

#include "search/estimates/pattern_database.h"
#include "search/model/tile_tray.h"
#include "search/resources/resources.h"

namespace sliding_block {

// The bits for one cell's number. An index is the tiles' cells side by side, the first lowest.
int bits_per_cell(const TileTray& tray);

// `homes` are the tiles' goal cells, and `open` the cells where the hole may end.
Buffer<std::uint8_t> build_pattern_database(const TileTray& tray, std::span<const int> homes,
                                            Word open, const Resources& resources);

BuildCost cost_of_pattern_database(const TileTray& tray, std::size_t tiles);

}  // namespace sliding_block
