// Shortens a solution by searching round it (after Nakhost and Müller, 2010). First it gathers all
// positions within a few moves of any on the way. Then it finds the shortest way that stays among
// them, and so every short cut of up to twice that many moves.
#pragma once

#include <span>
#include <vector>

#include "search/model/problem.h"
#include "search/resources/resources.h"

namespace sliding_block {

// It gathers about so many positions. The result is no longer than the solution, and the same on
// every run.
std::vector<Move> take_short_cuts(const Problem& problem, std::span<const Move> solution,
                                  StateCount positions, const Resources& resources);

}  // namespace sliding_block
