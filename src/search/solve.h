// The way into the search. `solve` itself is declared in sliding_block.h; these are the forms of it
// that the batch, the studies and the tests use. Nothing behind this header parses or prints.
#pragma once

#include <optional>
#include <string>

#include "search/control/resources.h"
#include "search/heuristics/distances.h"
#include "search/tiles/tile_tray.h"

namespace sliding_block {

// Solves a puzzle with memory and threads that the caller provides.
Result solve_within(const Puzzle& puzzle, const Question& question, const Limits& limits,
                    const Allowance& allowance, const ProgressListener& listener = {});

// The fast search. It returns a decided outcome, or throws LimitReached.
Outcome simplify_and_search(const Puzzle& puzzle, const Question& question, ProgressLog& log,
                            const Resources& resources);

// The same as one step of a larger job: see `run_as_step`.
Outcome search_as_step(const Puzzle& puzzle, const Question& question, const Resources& job);

// The fast search of a problem as it stands. If it is given an effort, the search for the fewest
// moves ends undecided once it has spent that.
Outcome choose_and_search(const Problem& problem, const Question& question, ProgressLog& log,
                          const Resources& resources, std::optional<Effort> effort = {});

// The proofs that there is no solution which need no search, and what they work out on the way.
struct Inspection {
  // The problem must outlive the inspection.
  Inspection(const Problem& problem, const Resources& resources);

  std::optional<DistanceHeuristic> distances;  // present unless there is an obstacle
  std::optional<TileTray> solvable_tiles;      // for a tile puzzle that is sure to have a solution
  std::optional<std::string> obstacle;         // why there is no solution

 private:
  std::optional<std::string> find_obstacle(const Problem& problem, const Resources& resources);
};

}  // namespace sliding_block
