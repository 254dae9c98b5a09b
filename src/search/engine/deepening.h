// Iterative deepening: raise the bound, resume from the fringe, and stop at the first bound that
// holds a solution. An empty fringe proves that there is none.
#pragma once

#include <optional>
#include <vector>

#include "search/analysis/distances.h"
#include "search/resources/resources.h"

namespace sliding_block {

// The moves, or nothing if it is proved that there are none within the maximum.
using Answer = std::optional<std::vector<Move>>;

// The first two return the canonical solution. All need a start that is not solved.

// From the start, guided by the distances.
Answer deepen_from_start(const Problem& problem, const Distances& distances,
                         std::optional<MoveCount> maximum, const Resources& resources);

// From the start and from every solved position, without an estimate, until the two searches meet.
Answer deepen_from_both_ends(const Problem& problem, const std::vector<Arrangement>& endings,
                             std::optional<MoveCount> maximum, const Resources& resources);

// Resumes where the estimate is least, almost whatever the depth: quick, but not the fewest moves.
// Throws OutOfPatience after `patience` states.
struct OutOfPatience {};
Answer deepen_greedily(const Problem& problem, const Distances& distances,
                       std::optional<std::uint64_t> patience, const Resources& resources);

}  // namespace sliding_block
