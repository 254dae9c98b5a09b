// Where positions stand in the search.
#pragma once

#include <limits>

#include "puzzle/move.h"

namespace sliding_block {

inline constexpr MoveCount no_maximum = std::numeric_limits<MoveCount>::max();

struct Level {
  MoveCount bound = 0;  // the first bound that takes them in: their depth plus their estimate
  MoveCount depth = 0;  // the moves that led to them

  constexpr MoveCount estimate() const { return bound - depth; }
  constexpr Level after_move(int excess) const { return {bound + excess, depth + 1}; }
};

}  // namespace sliding_block
