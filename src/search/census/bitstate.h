// Counts positions by a depth-first search with bitstate hashing (Holzmann 1998), in far less
// memory than a sweep needs. Its only record of a position is one bit, chosen by a hash. Two
// positions may share a bit, and the stack forgets its older half when it is full, so positions can
// be missed. But none is counted twice, so the count is a lower bound.
#pragma once

#include "search/control/resources.h"
#include "search/model/problem.h"

namespace sliding_block {

// Tries to prove that the start can reach more than `most` positions. False proves nothing, but is
// rare if the positions are many more than that.
bool surely_has_more_positions(const Problem& problem, PositionCount most,
                               const Resources& resources);

}  // namespace sliding_block
