// -scramble: finds another start for a puzzle, one that needs a given number of moves.
#pragma once

#include <optional>

#include "search/census/random_pick.h"
#include "search/control/job.h"

namespace sliding_block {

struct ScrambleRequest {
  std::optional<MoveCount> fewest{};  // the moves that it should need; by default, the most
  Seed seed{};
  Starts starts = Starts::Reachable;
  bool wants_solution = false;  // of the new start, as the result's moves
};

// Returns one of those starts, or Unsolvable if none takes so many moves.
Finding<RatedStart> scramble(const Puzzle& puzzle, Metric metric, const ScrambleRequest& request,
                             const Limits& limits = {}, const ProgressListener& listener = {});

// The same as a job, without the solution.
Outcome find_start(std::optional<RatedStart>& start, const Problem& problem,
                   const ScrambleRequest& request, ProgressLog& log, const Resources& resources);

}  // namespace sliding_block
