// Shortens a solution by leaving moves out (action elimination, after Nakhost and Müller, 2010).
// Without one move, each later piece still goes where it went if it can, and otherwise stays. If
// that rejoins the solution or reaches the goal, the moves that were left out were needless. It
// finds detours whose moves lie far apart, as they do where many pieces can move at once.
#pragma once

#include <span>
#include <vector>

#include "search/model/problem.h"
#include "search/resources/resources.h"

namespace sliding_block {

// The result is no longer than the solution. The effort is in states.
std::vector<Move> without_needless_moves(const Problem& problem, std::span<const Move> solution,
                                         StateCount effort, const Resources& resources);

}  // namespace sliding_block
