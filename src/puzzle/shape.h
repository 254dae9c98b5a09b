// A rigid shape, held as rectangles so that a 1000x1000 block costs no more than a 1x1.
//
// Offsets count from the anchor, the shape's first cell in reading order:
//
//     .A.      (0, 0)
//     aaa      (1, -1) (1, 0) (1, 1)
#pragma once

#include <array>
#include <span>
#include <vector>

#include "puzzle/geometry.h"

namespace sliding_block {

struct Rectangle {
  Offset corner;  // the top left
  Size size;

  friend auto operator<=>(const Rectangle&, const Rectangle&) = default;
};

class Shape {
 public:
  // A block. A size below 1 is accepted here and reported by find_flaw.
  explicit Shape(Size size) : parts_{{Offset{}, size}} {}

  // The shape of these cells: at least one, in reading order, touching or not.
  explicit Shape(std::span<const Cell> cells);

  // Disjoint, and the same for the same cells, so equal shapes compare equal.
  std::span<const Rectangle> parts() const { return parts_; }
  friend bool operator==(const Shape&, const Shape&) = default;
  friend bool operator<(const Shape& a, const Shape& b) { return a.parts_ < b.parts_; }

  Rectangle bounds() const;
  int area() const;
  bool is_rectangle() const { return parts_.size() == 1; }

  // Whether it is one cell thick and longer than one.
  bool is_straight() const {
    const Size size = bounds().size;
    return (size.height == 1) != (size.width == 1);
  }

  // Every cell, in reading order.
  std::vector<Offset> cells() const;

  // By direction, the cells that lead a step: those whose neighbour there is not in the shape.
  using Edges = std::array<std::vector<Offset>, 4>;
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
