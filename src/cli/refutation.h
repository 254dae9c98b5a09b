// The tester's search for what is claimed not to exist: a solution, or a shorter one. Where the
// fast search agrees with the claim, the plain one gets a chance to refute it.
#pragma once

#include "cli/demands.h"

namespace sliding_block {

Result try_to_refute(const Puzzle& puzzle, const Question& question, const Demands& demands);

}  // namespace sliding_block
