// The smallest rectangle that holds the whole floor, with its cells numbered in reading order. The
// search's tables are indexed by these numbers, so the wall round a puzzle costs them nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "puzzle/geometry.h"

namespace sliding_block {

using Spot = std::int32_t;  // a cell's number

struct Floor {
  Cell corner;
  Size size;

  // The smallest rectangle that holds these cells, of which there is at least one.
  static Floor round(std::span<const Cell> cells) {
    Cell first = cells.front();
    Cell last = first;
    for (const Cell cell : cells) {
      first = {std::min(first.row, cell.row), std::min(first.column, cell.column)};
      last = {std::max(last.row, cell.row), std::max(last.column, cell.column)};
    }
    return {first, {last.row - first.row + 1, last.column - first.column + 1}};
  }

  friend auto operator<=>(const Floor&, const Floor&) = default;
  Cell last() const { return corner + Offset{size.height - 1, size.width - 1}; }
  Spot spots() const { return size.area(); }
  bool contains(Cell cell) const { return size.contains(Cell{} + (cell - corner)); }
  Spot step_of(Offset offset) const { return offset.rows * size.width + offset.columns; }
  Spot spot_of(Cell cell) const { return step_of(cell - corner); }
  Cell cell_at(Spot spot) const { return corner + Offset{spot / size.width, spot % size.width}; }
};

}  // namespace sliding_block
