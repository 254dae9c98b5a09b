// The census of state_space.h, with both of its sweeps in a checkpoint.
#pragma once

#include "search/control/resources.h"
#include "search/model/problem.h"

namespace sliding_block {

// If the puzzle is known to be unsolvable, no position is tested against the goal.
Census take_census_on_disk(const Problem& problem, bool is_unsolvable, ProgressLog& log,
                           const Resources& resources);

}  // namespace sliding_block
