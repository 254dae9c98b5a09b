// -any and -improve. No one method suits every tray, so several take turns, each turn larger than
// the last: the exact search, some that find a solution, and then those that shorten it. Turns are
// counted in states and never in seconds, so the same puzzle always gets the same solution. Only
// -improve looks at the clock.
#pragma once

#include "search/anytime/prover.h"
#include "search/model/problem.h"

namespace sliding_block {

// A limit that is reached ends it with the best solution so far, if there is one. Undecided if the
// memory ran out without one. No goal may be stranded, and the start must not be solved.
Outcome search_anytime(const Problem& problem, const Question& question,
                       const Prover::Maker& make_exact, ProgressLog& log,
                       const Resources& resources);

}  // namespace sliding_block
