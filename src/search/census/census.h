// The censuses of sliding_block.h, as a job and in the form that a batch needs.
// `list_solutions` is defined beside them.
#pragma once

#include <optional>

#include "search/census/state_space.h"
#include "search/control/job.h"

namespace sliding_block {

// The census as a job of `find_within_limits`.
Outcome find_census(std::optional<Census>& census, const Problem& problem, ProgressLog& log,
                    const Resources& resources, std::optional<Storage> storage = {});

// These two use memory and threads that the caller provides.
Finding<Census> take_census_within(const Puzzle& puzzle, Metric metric, const Limits& limits,
                                   const Allowance& allowance,
                                   const ProgressListener& listener = {});
Finding<StartsCensus> count_all_starts_within(const Puzzle& puzzle, Metric metric,
                                              const Limits& limits, const Allowance& allowance,
                                              const ProgressListener& listener = {});

}  // namespace sliding_block
