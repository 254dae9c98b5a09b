// Some solution, by asking the greedy search for one more goal at a time. Each stage is small,
// because the pieces that it does not yet ask for are alike to it. Moves are reversible, so no
// stage spoils the next; and a stage without a solution proves that the whole has none.
#pragma once

#include "search/model/problem.h"
#include "search/strategies/greedy.h"

namespace sliding_block {

// A solution in single steps. The patience is that of each stage.
Outcome staged_steps(const Problem& problem, Patience patience, const Resources& resources);

}  // namespace sliding_block
