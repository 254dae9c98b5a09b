// Cells, directions and grids. Rows grow downwards, columns to the right, and (0, 0) is the top
// left, so that comparing two cells compares their places in reading order.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "sliding_block.h"

namespace sliding_block {

struct Offset {
  int rows = 0;
  int columns = 0;

  friend auto operator<=>(const Offset&, const Offset&) = default;
  friend constexpr Offset operator*(Offset offset, int times) {
    return {offset.rows * times, offset.columns * times};
  }
};

constexpr Cell operator+(Cell cell, Offset offset) {
  return {cell.row + offset.rows, cell.column + offset.columns};
}

constexpr Cell operator-(Cell cell, Offset offset) { return cell + offset * -1; }

// The steps that an offset takes: its Manhattan length.
constexpr int steps_in(Offset gap) {
  return std::max(gap.rows, -gap.rows) + std::max(gap.columns, -gap.columns);
}

constexpr Offset operator-(Cell to, Cell from) {
  return {to.row - from.row, to.column - from.column};
}

struct Size {
  int height = 0;
  int width = 0;

  friend auto operator<=>(const Size&, const Size&) = default;
  constexpr int area() const { return height * width; }
  constexpr bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < height && cell.column >= 0 && cell.column < width;
  }
};

// The directions are in the reading order of the cells that they lead to. Ties between equally
// short routes are broken in this order too.
enum class Direction : std::uint8_t { Up, Left, Right, Down };

inline constexpr std::array all_directions{Direction::Up, Direction::Left, Direction::Right,
                                           Direction::Down};

// One value for each direction, indexed by `index_of(direction)`.
template <class T>
using ByDirection = std::array<T, all_directions.size()>;

// An enumerator or an identifier, as an index into its list.
template <class Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

constexpr Direction opposite(Direction direction) {
  return all_directions[all_directions.size() - 1 - index_of(direction)];
}

inline constexpr ByDirection<Offset> unit_offsets{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

constexpr Offset offset_of(Direction direction) { return unit_offsets[index_of(direction)]; }

constexpr bool is_vertical(Direction direction) { return offset_of(direction).rows != 0; }

constexpr Cell operator+(Cell cell, Direction direction) { return cell + offset_of(direction); }

constexpr std::string_view name_of(Direction direction) {
  return std::array{"up", "left", "right", "down"}[index_of(direction)];
}

inline std::string row_and_column(Cell cell) {
  return "row " + std::to_string(cell.row) + ", column " + std::to_string(cell.column);
}

// Calls `visit` with each cell of an area of this size, in reading order.
template <class Visit>
void for_each_cell(Size size, Visit&& visit) {
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) visit(Cell{row, column});
  }
}

// One value for each cell of a rectangular area.
template <class T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, const T& value = T{})
      : size_(size), values_(static_cast<std::size_t>(size.area()), value) {}

  Size size() const { return size_; }
  decltype(auto) operator[](Cell cell) { return values_[index(cell)]; }
  decltype(auto) operator[](Cell cell) const { return values_[index(cell)]; }
  int count(const T& value) const { return std::count(values_.begin(), values_.end(), value); }
  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  std::size_t index(Cell cell) const { return cell.row * size_.width + cell.column; }

  Size size_;
  std::vector<T> values_;
};

}  // namespace sliding_block
