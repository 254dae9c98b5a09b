// The outline of a set of cells: one loop round each connected part, and one round each hole.
#pragma once

#include <vector>

#include "puzzle/geometry.h"
#include "puzzle/shape.h"

namespace sliding_block::output {

// Where a loop turns. Loops keep the covered cells on their right.
struct Corner {
  Cell point;  // the top left corner of this cell
  Direction arrival{};
  Direction departure{};
};

using Loop = std::vector<Corner>;

constexpr Direction right_of(Direction direction) {
  constexpr std::array turned{Direction::Right, Direction::Up, Direction::Down, Direction::Left};
  return turned[index_of(direction)];
}

// Cells that touch only at a corner count as apart.
std::vector<Loop> outline_of(const Grid<bool>& covered);

// With the anchor on (0, 0).
std::vector<Loop> outline_of(const Shape& shape);

// The cells that a shape covers within its bounds.
Grid<bool> silhouette_of(const Shape& shape);

}  // namespace sliding_block::output
