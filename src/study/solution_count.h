// Counts the shortest solutions, one move at a time: the ways to a position are the sum of the ways
// to its parents. It follows only the children that the archive has one move nearer the goal.
//
// A false match in the archive cannot change the count. All moves are real, and only the ways that
// end solved after the fewest moves are counted.
#pragma once

#include <string>

#include "search/engine/archive.h"
#include "search/moves/move_generator.h"

namespace sliding_block {

// In decimal. The archive is that of a sweep from all solved positions, and nothing is folded.
std::string count_solutions(Keys start, MoveCount fewest, MoveGenerator& generator,
                            Archive& archive, const Resources& resources);

}  // namespace sliding_block
