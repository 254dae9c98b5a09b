// Measures how far each layout of a HoleSpace is from the goal, breadth first.
#pragma once

#include <cstdint>
#include <span>

#include "search/patterns/hole_space.h"
#include "search/resources/resources.h"

namespace sliding_block {

BuildEffort effort_to_measure(const HoleSpace& space);
Bytes room_to_measure(const HoleSpace& space);

// By index, the fewest moves, or 255 if they are more. `alone` has, by spot, the moves that the
// goal piece needs on an empty floor. They stand for the layouts that have no index.
Buffer<std::uint8_t> measure_layouts(const Problem& problem, const HoleSpace& space,
                                     std::span<const MoveCount> alone, const Resources& resources);

}  // namespace sliding_block
