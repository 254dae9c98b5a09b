// Splits the tiles of a tile puzzle into groups, and builds their databases.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "search/estimates/pattern_database.h"
#include "search/model/tile_tray.h"
#include "search/resources/resources.h"

namespace sliding_block {

// Nothing if groups of this size are too large to index.
std::optional<BuildCost> cost_of_tile_partitions(const Problem& problem, const TileTray& tray,
                                                 std::size_t group_size);

// Enough of them for two views.
std::vector<Partition> build_tile_partitions(const Problem& problem, const TileTray& tray,
                                             std::size_t group_size, const Resources& resources);

}  // namespace sliding_block
