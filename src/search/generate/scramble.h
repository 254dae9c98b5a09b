// -scramble: finds another start for a puzzle, one that needs a given number of moves.
#pragma once

#include <optional>

#include "search/census/random_pick.h"
#include "search/control/job.h"

namespace sliding_block {

// The job of `scramble`, without the solution.
Outcome find_start(std::optional<RatedStart>& start, const Problem& problem,
                   const ScrambleRequest& request, ProgressLog& log, const Resources& resources);

}  // namespace sliding_block
