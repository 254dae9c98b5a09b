// The way into the search. `solve` itself is declared in sliding_block.h; these are the forms of it
// that the search on disk, the studies and the tests use. Nothing behind this header parses or
// prints.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "search/heuristics/distances.h"
#include "search/methods.h"

namespace sliding_block {

// A way to do a task, such as InMemory.
using Strategy = std::function<Outcome(const Task&, const Resources&)>;

// The same question for the fast search for the fewest moves, whatever it asked for.
inline Question for_the_fewest(const Puzzle& puzzle, const Question& question) {
  return {.metric = puzzle.resolved(question.metric),
          .maximum_moves = question.maximum_moves,
          .heuristic = question.heuristic};
}

// Solves a puzzle within the limits, and replays the solution.
Result solve_by(const Strategy& strategy, const Puzzle& puzzle, const Question& question,
                const Limits& limits, const ProgressListener& listener);

// The fast search. Throws LimitReached.
Outcome simplify_and_search(const Puzzle& puzzle, const Question& question, ProgressLog& log,
                            const Resources& resources, const Strategy& strategy = InMemory{});

// The same as one step of a job: see `run_as_step`.
Outcome search_as_step(const Puzzle& puzzle, const Question& question, const Resources& job,
                       DatabaseCache* cache = nullptr);

// The fast search of a problem as it stands.
Outcome inspect_and_search(const Problem& problem, const Question& question, ProgressLog& log,
                           const Resources& resources, const Strategy& strategy = InMemory{});

// The proofs that there is no solution which need no search, and what they work out on the way.
struct Inspection {
  // The problem must outlive the inspection.
  Inspection(const Problem& problem, const Resources& resources);

  std::shared_ptr<const DistanceHeuristic> distances;  // present unless there is an obstacle
  std::optional<TileTray> solvable_tiles;  // for a tile puzzle that is sure to have a solution
  std::optional<std::string> obstacle;     // why there is no solution

 private:
  std::optional<std::string> find_obstacle(const Problem& problem, const Resources& resources);
};

}  // namespace sliding_block
