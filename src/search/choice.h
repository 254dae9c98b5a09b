// The one place that chooses a strategy and its estimate. For the fewest moves, every choice gives
// the same answer.
#pragma once

#include "search/model/problem.h"
#include "search/resources/progress_log.h"
#include "search/resources/resources.h"
#include "search/types/question.h"

namespace sliding_block {

// It decides, or throws LimitReached.
Outcome choose_and_search(const Problem& problem, const Question& question, ProgressLog& log,
                          const Resources& resources);

}  // namespace sliding_block
