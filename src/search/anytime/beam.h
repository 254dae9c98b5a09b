// Some solution, by a search that goes one move deeper at a time and keeps only the positions that
// rank best. It does not return to a position that it has kept, so it cannot stay on a plateau. The
// same puzzle and settings always give the same solution.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "search/anytime/taste.h"
#include "search/model/problem.h"
#include "search/resources/resources.h"

namespace sliding_block {

struct BeamSettings {
  std::size_t breadth;  // about how many children it ranks at each depth
  MoveCount most_moves;
  Taste taste;
};

// Nothing if it runs out of positions, of moves, or of progress. The problem must suit Levels, and
// not start solved.
std::optional<std::vector<Move>> beam_search(const Problem& problem, const BeamSettings& settings,
                                             const Resources& resources);

}  // namespace sliding_block
