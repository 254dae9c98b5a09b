// The sentences that tell a user why a puzzle has no solution.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "search/model/problem.h"

namespace sliding_block {

inline constexpr const char* tiles_out_of_order =
    "no sequence of moves puts the tiles in that order";

// The reason, if the goal asks for more blocks of some size than the tray has.
std::optional<std::string> missing_blocks(const Problem& problem);

// The reason, if every place that some piece may choose overlaps a goal that has no choice.
std::optional<std::string> conflicting_goals(const Problem& problem);

// The reason for a puzzle in which these kinds cannot reach their goals, even with all other pieces
// taken off the tray.
std::string deadlock_in_words(const Problem& problem, std::span<const KindId> kinds);

inline std::string kept_by_walls(Cell goal) {
  return "the walls keep the pieces from the goal at " + row_and_column(goal);
}

}  // namespace sliding_block
