#include "search/model/symmetry.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

namespace {

constexpr Spot largest_symmetric_floor = 128;

bool keeps_terrain(Turn turn, const Problem& problem) {
  const Grid<Terrain>& tray = problem.puzzle.tray;
  for (Spot spot = 0; spot < problem.floor.spots(); ++spot) {
    const Cell cell = problem.floor.cell_at(spot);
    if (tray[turn(cell, problem.floor)] != tray[cell]) return false;
  }
  return true;
}

}  // namespace

Cell Turn::operator()(Cell cell, const Floor& floor) const {
  Offset place = cell - floor.corner;
  if (swaps_axes) std::swap(place.rows, place.columns);
  if (flips_rows) place.rows = floor.size.height - 1 - place.rows;
  if (flips_columns) place.columns = floor.size.width - 1 - place.columns;
  return floor.corner + place;
}

std::vector<Symmetry> Symmetry::all_of(const Problem& problem) {
  std::vector<Symmetry> symmetries{Symmetry(problem, Turn{})};
  for (const Kind& kind : problem.kinds) symmetries[0].images_.push_back(kind.id);
  symmetries[0].new_anchors_.resize(problem.kinds.size());
  if (problem.floor.spots() > largest_symmetric_floor) return symmetries;

  const int turns = problem.floor.size.height == problem.floor.size.width ? 8 : 4;
  for (int bits = 1; bits < turns; ++bits) {
    Symmetry symmetry(problem, {(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0});
    if (keeps_terrain(symmetry.turn_, problem) && symmetry.match_kinds()) {
      symmetries.push_back(std::move(symmetry));
    }
  }
  return symmetries;
}

// Only the cars of one lane can agree in all this. The first is matched with the first, and so on.
bool Symmetry::match_kinds() {
  const std::vector<Kind>& kinds = problem_->kinds;
  const auto turned = [&](Cell cell) { return turn_(cell, problem_->floor); };
  for (const Kind& kind : kinds) {
    std::vector<Cell> cells;
    Offset new_anchor;
    kind.shape().for_each_cell_at(Cell{}, [&](Cell cell) {
      cells.push_back(turned(cell));
      if (turned(cell) < turned(Cell{} + new_anchor)) new_anchor = cell - Cell{};
    });
    std::sort(cells.begin(), cells.end());
    const Shape shape(cells);
    const Mobility mobility =
        turn_.swaps_axes ? kind.rule.mobility().transposed() : kind.rule.mobility();

    std::vector<Cell> goals;
    for (const Cell goal : kind.goals) goals.push_back(turned(goal + new_anchor));
    std::sort(goals.begin(), goals.end());

    const Floor range = Floor::round(
        std::array{turned(kind.range.corner + new_anchor), turned(kind.range.last() + new_anchor)});

    const auto image = std::find_if(kinds.begin(), kinds.end(), [&](const Kind& other) {
      return other.shape() == shape && other.rule.mobility() == mobility && other.goals == goals &&
             other.pieces() == kind.pieces() && other.range == range &&
             std::count(images_.begin(), images_.end(), other.id) == 0;
    });
    if (image == kinds.end()) return false;
    images_.push_back(image->id);
    new_anchors_.push_back(new_anchor);
  }
  return true;
}

Placement Symmetry::operator()(Placement placement) const {
  const std::size_t kind = index_of(placement.kind);
  return {images_[kind], turn_(placement.anchor + new_anchors_[kind], problem_->floor)};
}

}  // namespace sliding_block
