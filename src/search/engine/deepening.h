// Iterative deepening: raise the bound, resume from the fringe, and stop at the first bound that
// holds a solution. An empty fringe proves that there is none.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/analysis/distances.h"
#include "search/boards/best_board.h"
#include "search/resources/resources.h"
#include "search/search.h"

namespace sliding_block {

// The moves, or nothing if it is proved that there are none within the maximum.
using Answer = std::optional<std::vector<Move>>;

// A search that runs an iteration at a time.
class Deepening {
 public:
  virtual ~Deepening() = default;

  // False once the search is over.
  virtual bool iterate() = 0;

  // For the fewest moves: no solution is shorter than this.
  virtual MoveCount lower_bound() const = 0;

  // Once it is over. For the fewest moves, the solution is the canonical one.
  virtual Answer answer() = 0;
};

// Both need a start that is not solved.

// From the start, guided by the distances. Aiming at any solution, it ignores the maximum.
std::unique_ptr<Deepening> from_start(const Problem& problem, const Distances& distances, Aim aim,
                                      std::optional<MoveCount> maximum,
                                      const BoardMaker& make_board, const Resources& resources);

// From the start and from every solved position, without an estimate, until the two searches meet.
// `for_each_ending` must be able to list those positions.
std::unique_ptr<Deepening> from_both_ends(const Problem& problem, std::optional<MoveCount> maximum,
                                          const BoardMaker& make_board, const Resources& resources);

}  // namespace sliding_block
