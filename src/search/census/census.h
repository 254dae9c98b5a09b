// census.cpp defines the censuses of sliding_block.h, and `list_solutions`.
#pragma once

#include <optional>

#include "search/census/state_space.h"
#include "search/control/job.h"

namespace sliding_block {

// The census as a job of `find_within_limits`.
Outcome find_census(std::optional<Census>& census, const Problem& problem, ProgressLog& log,
                    const Resources& resources, std::optional<Storage> storage = {});

}  // namespace sliding_block
