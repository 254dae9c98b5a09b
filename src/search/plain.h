// Runs the search of core/search.h within the limits. It is the specification of the fast search,
// and the tester's second opinion.
#pragma once

#include <optional>

#include "core/puzzle.h"
#include "search/control/job.h"
#include "sliding_block.h"

namespace sliding_block {

// Returns the canonical solution, or Unsolvable. Throws LimitReached, also after more than
// `most_visits` calls of its recursive function.
Outcome plain_search(const Puzzle& puzzle, const Question& question,
                     std::optional<StateCount> most_visits, ProgressLog& log,
                     const Resources& resources);

}  // namespace sliding_block
