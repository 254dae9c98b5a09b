// Everything that a sparse generator looks up, worked out once and shared by all threads.
#pragma once

#include <cstddef>
#include <vector>

#include "search/moves/sparse_layout.h"

namespace sliding_block {

inline constexpr KindId no_kind{-1};

struct SparseTables {
  SparseTables(const Problem& source, std::size_t moved_pieces, MemoryBudget& budget);

  // Whether the change is that of a piece that has left its start, rather than come somewhere.
  bool is_departure(Change change) const {
    return start_kinds[layout.anchor_of(change)] == layout.kind_of(change);
  }

  const Problem& problem;
  SparseLayout layout;
  std::vector<std::vector<Spot>> outlines;  // by kind: its outer cells, as steps from the anchor
  Buffer<KindId> start_kinds;               // by anchor
  Changes goals;                            // each as the change that would fill it
  std::size_t goals_empty_at_start = 0;
  bool tries_beside_holes;
  Buffer<Cell> start_holes;  // only if it tries those
};

}  // namespace sliding_block
