#include "search/analysis/symmetry.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

Cell Turn::operator()(Cell cell, const Problem& problem) const {
  Offset place = cell - problem.floor_corner;
  if (swaps_axes) std::swap(place.rows, place.columns);
  if (flips_rows) place.rows = problem.floor_size.height - 1 - place.rows;
  if (flips_columns) place.columns = problem.floor_size.width - 1 - place.columns;
  return problem.floor_corner + place;
}

std::vector<Turn> turns_of_floor(const Problem& problem) {
  std::vector<Turn> turns;
  const int count = problem.floor_size.height == problem.floor_size.width ? 8 : 4;
  for (int bits = 0; bits < count; ++bits) {
    const Turn turn{(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
    bool keeps_floor = true;
    for_each_cell(problem.puzzle.size(), [&](Cell cell) {
      if (!problem.puzzle.is_floor(cell)) return;
      keeps_floor = keeps_floor && problem.puzzle.is_floor(turn(cell, problem));
    });
    if (keeps_floor) turns.push_back(turn);
  }
  return turns;
}

std::vector<Symmetry> Symmetry::all_of(const Problem& problem) {
  std::vector<Symmetry> symmetries;
  for (const Turn turn : turns_of_floor(problem)) {
    Symmetry symmetry(problem, turn);
    if (symmetry.match_kinds()) symmetries.push_back(std::move(symmetry));
  }
  return symmetries;
}

// No two kinds have both the same shape and the same goals, so a kind has at most one image.
bool Symmetry::match_kinds() {
  const std::vector<Kind>& kinds = problem_->kinds;
  const auto turned = [&](Cell cell) { return turn_(cell, *problem_); };
  for (const Kind& kind : kinds) {
    std::vector<Cell> cells;
    Offset new_anchor;
    problem_->shape_of(kind).for_each_cell_at(Cell{}, [&](Cell cell) {
      cells.push_back(turned(cell));
      if (turned(cell) < turned(Cell{} + new_anchor)) new_anchor = cell - Cell{};
    });
    std::sort(cells.begin(), cells.end());
    const Shape shape(cells);

    std::vector<Cell> goals;
    for (const Cell goal : kind.goals) goals.push_back(turned(goal + new_anchor));
    std::sort(goals.begin(), goals.end());

    const auto image = std::find_if(kinds.begin(), kinds.end(), [&](const Kind& other) {
      return problem_->shape_of(other) == shape && other.goals == goals &&
             other.starts.size() == kind.starts.size();
    });
    if (image == kinds.end()) return false;
    images_.push_back(static_cast<KindId>(image - kinds.begin()));
    new_anchors_.push_back(new_anchor);
  }
  return true;
}

Placement Symmetry::operator()(Placement placement) const {
  const std::size_t kind = index_of(placement.kind);
  return {images_[kind], turn_(placement.anchor + new_anchors_[kind], *problem_)};
}

}  // namespace sliding_block
