// The cells of a piece need not all touch.
#pragma once

#include <algorithm>
#include <vector>

#include "core/geometry.h"

namespace sliding_block {

// The connected components of these cells, by breadth-first search. The cells must be in reading
// order, and so are the components and the cells of each.
inline std::vector<std::vector<Cell>> components_of(const std::vector<Cell>& cells) {
  std::vector<std::vector<Cell>> components;
  std::vector<bool> is_taken(cells.size());
  const auto take = [&](Cell cell) {
    const auto found = std::lower_bound(cells.begin(), cells.end(), cell);
    if (found == cells.end() || *found != cell || is_taken[found - cells.begin()]) return;
    is_taken[found - cells.begin()] = true;
    components.back().push_back(cell);
  };
  for (std::size_t first = 0; first < cells.size(); ++first) {
    if (is_taken[first]) continue;
    std::vector<Cell>& component = components.emplace_back();
    take(cells[first]);
    for (std::size_t next = 0; next < component.size();) {
      const Cell cell = component[next++];
      for (const Direction direction : all_directions) take(cell + direction);
    }
    std::sort(component.begin(), component.end());
  }
  return components;
}

}  // namespace sliding_block
