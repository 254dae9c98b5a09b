#include "search/analysis/problem.h"

#include <algorithm>
#include <optional>

namespace sliding_block {
namespace {

// A piece that a goal names is a kind by itself; the rest of its shape share one.
std::vector<Kind> kinds_of(const Puzzle& puzzle) {
  std::vector<Kind> kinds;
  std::vector<std::optional<KindId>> shared(puzzle.shapes.size());
  const auto shared_kind = [&](ShapeId shape) -> Kind& {
    std::optional<KindId>& id = shared[index_of(shape)];
    if (!id) {
      id = static_cast<KindId>(kinds.size());
      kinds.push_back({shape, {}, {}});
    }
    return kinds[index_of(*id)];
  };

  std::vector<bool> is_named(puzzle.pieces.size());
  for (const Goal& goal : puzzle.goals) {
    if (goal.piece) {
      is_named[index_of(*goal.piece)] = true;
      kinds.push_back({goal.shape, {puzzle.piece(*goal.piece).anchor}, {goal.anchor}});
    } else {
      shared_kind(goal.shape).goals.push_back(goal.anchor);
    }
  }
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    if (!is_named[i]) shared_kind(puzzle.pieces[i].shape).starts.push_back(puzzle.pieces[i].anchor);
  }
  for (Kind& kind : kinds) {
    for (std::vector<Cell>* cells : {&kind.starts, &kind.goals}) {
      if (!std::is_sorted(cells->begin(), cells->end())) std::sort(cells->begin(), cells->end());
    }
  }
  return kinds;
}

}  // namespace

Problem::Problem(const Puzzle& source, Metric counted_in)
    : puzzle(source), metric(counted_in), kinds(kinds_of(source)) {
  Cell first{longest_side, longest_side};
  Cell last{};
  for_each_cell(puzzle.size(), [&](Cell cell) {
    if (puzzle.walls[cell]) return;
    ++floor_cells;
    first = {std::min(first.row, cell.row), std::min(first.column, cell.column)};
    last = {std::max(last.row, cell.row), std::max(last.column, cell.column)};
  });
  if (floor_cells > 0) {
    floor_corner = first;
    floor_size = {last.row - first.row + 1, last.column - first.column + 1};
  }
  holes = floor_cells;
  for (const Kind& kind : kinds) {
    holes -= shape_of(kind).area() * static_cast<int>(kind.starts.size());
  }
}

Arrangement Problem::start() const {
  Arrangement arrangement;
  for (const Kind& kind : kinds) arrangement.push_back(kind.starts);
  return arrangement;
}

Arrangement Problem::goals() const {
  Arrangement arrangement;
  for (const Kind& kind : kinds) arrangement.push_back(kind.goals);
  return arrangement;
}

bool Problem::starts_solved() const {
  return std::all_of(kinds.begin(), kinds.end(), [](const Kind& kind) {
    return std::includes(kind.starts.begin(), kind.starts.end(), kind.goals.begin(),
                         kind.goals.end());
  });
}

bool Problem::fits(const Shape& shape, Cell anchor) const {
  bool fits = true;
  shape.for_each_cell_at(anchor, [&](Cell cell) { fits = fits && puzzle.is_floor(cell); });
  return fits;
}

}  // namespace sliding_block
