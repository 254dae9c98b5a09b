// Rooms that no piece can pass between are separate puzzles. Together they have the product of
// their positions, but need only the sum of their moves. So each gets a search of its own. They
// take turns, since one that has no solution settles the whole, however hard the others are.
//
// The shortest solutions are all the ways to interleave shortest ones of the rooms. So the
// canonical one always takes the smallest of the next moves of the rooms' canonical solutions.
#pragma once

#include <functional>
#include <memory>

#include "search/methods.h"

namespace sliding_block {

using ChooseMethod = std::function<std::unique_ptr<Method>(const Task&)>;

// Returns null unless several rooms have something to solve.
std::unique_ptr<Method> room_by_room(const Task& task, ChooseMethod choose,
                                     const Resources& resources);

}  // namespace sliding_block
