// The shape of a rigid piece. It is held as rectangles, so a 1000x1000 block costs no more than a
// 1x1.
//
// A piece's anchor is its first cell in reading order: the leftmost cell of its top row. The place
// of a piece is always given by its anchor, and the cells of a shape are offsets from the anchor:
//
//     .A.      (0, 0)
//     aaa      (1, -1) (1, 0) (1, 1)
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/geometry.h"

namespace sliding_block {

struct Rectangle {
  Offset corner;  // the top left
  Size size;

  friend auto operator<=>(const Rectangle&, const Rectangle&) = default;
};

class Shape {
 public:
  // A rectangular block. A size below 1 is accepted here and reported by find_flaw.
  explicit Shape(Size size) : parts_{{Offset{}, size}} {}

  // The shape of these cells. There must be at least one, and they must be in reading order. They
  // need not be connected.
  explicit Shape(std::span<const Cell> cells);

  // The parts do not overlap. The same cells always give the same parts, so shapes can be compared
  // by comparing their parts.
  std::span<const Rectangle> parts() const { return parts_; }
  friend bool operator==(const Shape&, const Shape&) = default;
  friend bool operator<(const Shape& a, const Shape& b) { return a.parts_ < b.parts_; }

  Rectangle bounds() const;
  int area() const;
  bool is_rectangle() const { return parts_.size() == 1; }

  // Whether the shape is one cell thick and more than one cell long.
  bool is_straight() const {
    const Size size = bounds().size;
    return (size.height == 1) != (size.width == 1);
  }

  // Every cell, in reading order.
  std::vector<Offset> cells() const;

  // The leading edge for each direction: the cells whose neighbour in that direction is not in the
  // shape. A step needs only those neighbours to be free.
  using Edges = ByDirection<std::vector<Offset>>;
  Edges edges() const;

  // Calls `visit` with each cell that the shape covers when its anchor lies on `anchor`.
  template <class Visit>
  void for_each_cell_at(Cell anchor, Visit&& visit) const {
    for (const Rectangle& part : parts_) {
      for_each_cell(part.size, [&](Cell cell) { visit(anchor + part.corner + (cell - Cell{})); });
    }
  }

 private:
  std::vector<Rectangle> parts_;
};

}  // namespace sliding_block
