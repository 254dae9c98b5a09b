#include "core/shape.h"

#include <algorithm>
#include <map>
#include <utility>

namespace sliding_block {

// Cuts the cells into horizontal runs, and joins each run to an equal one directly above it.
Shape::Shape(std::span<const Cell> cells) {
  std::map<std::pair<int, int>, std::size_t> latest_part;  // by left column and width
  for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
    end = first + 1;
    while (end < cells.size() && cells[end] == cells[end - 1] + Direction::Right) ++end;
    const Rectangle run{cells[first] - cells[0], {1, static_cast<int>(end - first)}};

    const auto [latest, is_new] = latest_part.try_emplace({run.corner.columns, run.size.width});
    Rectangle* above = is_new ? nullptr : &parts_[latest->second];
    if (above != nullptr && above->corner.rows + above->size.height == run.corner.rows) {
      ++above->size.height;
    } else {
      latest->second = parts_.size();
      parts_.push_back(run);
    }
  }
}

Rectangle Shape::bounds() const {
  int left = 0;
  int right = 0;
  int bottom = 0;
  for (const auto& [corner, size] : parts_) {
    left = std::min(left, corner.columns);
    right = std::max(right, corner.columns + size.width);
    bottom = std::max(bottom, corner.rows + size.height);
  }
  return {{0, left}, {bottom, right - left}};
}

int Shape::area() const {
  int area = 0;
  for (const Rectangle& part : parts_) area += part.size.area();
  return area;
}

std::vector<Offset> Shape::cells() const {
  std::vector<Offset> cells;
  for_each_cell_at(Cell{}, [&](Cell cell) { cells.push_back(cell - Cell{}); });
  if (!is_rectangle()) std::sort(cells.begin(), cells.end());
  return cells;
}

Shape::Edges Shape::edges() const {
  const Rectangle box = bounds();
  const Cell anchor{0, -box.corner.columns};
  Grid<bool> covered(box.size);
  for_each_cell_at(anchor, [&](Cell cell) { covered[cell] = true; });

  Edges edges;
  for_each_cell_at(anchor, [&](Cell cell) {
    for (const Direction direction : all_directions) {
      const Cell ahead = cell + direction;
      if (box.size.contains(ahead) && covered[ahead]) continue;
      edges[index_of(direction)].push_back(cell - anchor);
    }
  });
  return edges;
}

}  // namespace sliding_block
