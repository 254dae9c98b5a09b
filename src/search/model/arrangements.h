// Lists the ways to lay a problem's pieces on its floor, whether or not the start can reach them.
#pragma once

#include <cstddef>
#include <functional>

#include "search/model/problem.h"

namespace sliding_block {

using VisitArrangement = std::function<void(const Arrangement&)>;

// Calls `visit` once with each position in which every piece lies within its kind's range.
void for_each_arrangement(const Problem& problem, const VisitArrangement& visit);

// The same for the goal states: the positions in which every goal is filled. If they are few, a
// bidirectional search can start its backward half from all of them.
//
// Returns whether the list is complete. It stops early after placing `most_placements` pieces. It
// does not begin if some pieces have no fixed goal, and the fixed goals leave them a large floor.
// No kind may have more goals than pieces.
bool for_each_goal_state(const Problem& problem, std::size_t most_placements,
                         const VisitArrangement& visit);

}  // namespace sliding_block
