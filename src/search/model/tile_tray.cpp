#include "search/model/tile_tray.h"

#include <algorithm>

namespace sliding_block {

std::optional<TileTray> TileTray::of(const Problem& problem) {
  const auto is_tile = [&](const Kind& kind) {
    return kind.shape().area() == 1 && problem.is_unrestricted(kind);
  };
  const Size size = problem.floor.size;
  if (problem.holes != 1 || size.area() > word_bits || size.width == word_bits ||
      !std::all_of(problem.kinds.begin(), problem.kinds.end(), is_tile)) {
    return std::nullopt;
  }
  return TileTray(problem);
}

TileTray::TileTray(const Problem& problem) : spots_(problem.floor), masks_{spots_.size.width} {
  for (int cell = 0; cell < cells(); ++cell) {
    if (problem.puzzle.is_floor(cell_at(cell))) masks_.floor |= bit(cell);
    if (cell % masks_.width != masks_.width - 1) masks_.not_last_column |= bit(cell);
  }
}

Word TileTray::left_open_by(const Arrangement& arrangement) const {
  Word open = floor();
  for (const std::vector<Cell>& anchors : arrangement) {
    for (const Cell anchor : anchors) open &= ~bit(spot_of(anchor));
  }
  return open;
}

int TileTray::edges_among(Word cells) const {
  return count_cells(cells & masks_.above(cells)) + count_cells(cells & masks_.left_of(cells));
}

}  // namespace sliding_block
