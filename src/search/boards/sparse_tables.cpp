#include "search/boards/sparse_tables.h"

#include <algorithm>

namespace sliding_block {

SparseTables::SparseTables(const Problem& source, const Distances* estimate,
                           std::size_t moved_pieces, Budget& budget)
    : problem(source),
      distances(estimate),
      layout(source, moved_pieces),
      start_kinds(budget, layout.spots(), no_kind),
      tries_beside_holes(static_cast<std::size_t>(source.holes) < source.puzzle.pieces.size()),
      start_holes(budget) {
  for (const Direction direction : all_directions) {
    steps[index_of(direction)] = layout.step_of(offset_of(direction));
  }
  Grid<bool> taken = problem.puzzle.walls;
  for (const Kind& kind : problem.kinds) {
    const auto id = static_cast<KindId>(kinds.size());
    kinds.push_back(tables_of(id));
    for (const Cell anchor : kind.starts) {
      start_kinds[layout.spot_of(anchor)] = id;
      problem.shape_of(kind).for_each_cell_at(anchor, [&](Cell cell) { taken[cell] = true; });
    }
  }
  for_each_cell(taken.size(), [&](Cell cell) {
    if (tries_beside_holes && !taken[cell]) start_holes.push_back(layout.spot_of(cell));
  });
}

SparseTables::KindTables SparseTables::tables_of(KindId kind) const {
  const Kind& source = problem.kinds[index_of(kind)];
  KindTables tables;
  const Shape::Edges edges = problem.shape_of(source).edges();
  for (const Direction direction : all_directions) {
    for (const Offset offset : edges[index_of(direction)]) {
      tables.outline.push_back(layout.step_of(offset));
      tables.ahead[index_of(direction)].push_back(tables.outline.back() +
                                                  steps[index_of(direction)]);
    }
  }
  std::vector<Spot>& outline = tables.outline;
  std::sort(outline.begin(), outline.end());
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  if (distances != nullptr && !source.goals.empty() && source.goals.size() < source.starts.size()) {
    tables.start_distances = distances->sorted_at_start(kind);
  }
  return tables;
}

}  // namespace sliding_block
