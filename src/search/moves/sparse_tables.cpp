#include "search/moves/sparse_tables.h"

#include <algorithm>

namespace sliding_block {
namespace {

std::vector<Spot> outline_of(const MoveRule& rule, const Floor& floor) {
  std::vector<Spot> outline;
  for (const Direction direction : all_directions) {
    for (const Offset offset : rule.edge(direction)) outline.push_back(floor.step_of(offset));
  }
  std::sort(outline.begin(), outline.end());
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  return outline;
}

}  // namespace

SparseTables::SparseTables(const Problem& source, std::size_t moved_pieces, MemoryBudget& budget)
    : problem(source),
      layout(source, moved_pieces),
      start_kinds(budget, source.floor.spots(), no_kind),
      tries_beside_holes(static_cast<std::size_t>(source.holes) < source.puzzle.pieces.size()),
      start_holes(budget) {
  const Floor& floor = problem.floor;
  for (const Kind& kind : problem.kinds) {
    outlines.push_back(outline_of(kind.rule, floor));
    for (const Cell anchor : kind.starts) start_kinds[floor.spot_of(anchor)] = kind.id;
    for (const Cell anchor : kind.goals) {
      goals.push_back(layout.change(kind.id, floor.spot_of(anchor)));
      goals_empty_at_start += is_departure(goals.back()) ? 0 : 1;
    }
  }
  if (!std::is_sorted(goals.begin(), goals.end())) std::sort(goals.begin(), goals.end());
  if (!tries_beside_holes) return;

  Grid<bool> covered(problem.puzzle.size());
  for (const Piece& piece : problem.puzzle.pieces) {
    const Shape& shape = problem.puzzle.shape(piece.shape);
    shape.for_each_cell_at(piece.anchor, [&](Cell cell) { covered[cell] = true; });
  }
  for_each_cell(covered.size(), [&](Cell cell) {
    if (!covered[cell] && problem.puzzle.is_floor(cell)) start_holes.push_back(cell);
  });
}

}  // namespace sliding_block
