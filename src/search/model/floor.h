// The smallest rectangle that holds the whole floor, with its cells numbered in reading order. The
// search's tables are indexed by these numbers, so the wall round a puzzle costs them nothing.
#pragma once

#include <cstdint>

#include "puzzle/geometry.h"

namespace sliding_block {

using Spot = std::int32_t;  // a cell's number

struct Floor {
  Cell corner;
  Size size;

  Spot spots() const { return size.area(); }
  bool contains(Cell cell) const { return size.contains(Cell{} + (cell - corner)); }
  Spot step_of(Offset offset) const { return offset.rows * size.width + offset.columns; }
  Spot spot_of(Cell cell) const { return step_of(cell - corner); }
  Cell cell_at(Spot spot) const { return corner + Offset{spot / size.width, spot % size.width}; }
};

}  // namespace sliding_block
