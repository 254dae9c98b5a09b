// Everything that a sparse board looks up, worked out once and shared by all threads.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "search/analysis/distances.h"
#include "search/boards/sparse_layout.h"

namespace sliding_block {

inline constexpr KindId no_kind{-1};

struct SparseTables {
  struct KindTables {
    std::array<std::vector<Spot>, 4> ahead;  // by direction: the cells that a step needs free
    std::vector<Spot> outline;
    std::vector<MoveCount> start_distances;  // sorted; only if some of its pieces have no goal
  };

  SparseTables(const Problem& source, const Distances* estimate, std::size_t moved_pieces,
               Budget& budget);
  KindTables tables_of(KindId kind) const;

  const Problem& problem;
  const Distances* distances;
  SparseLayout layout;
  std::array<Spot, 4> steps{};  // by direction
  std::vector<KindTables> kinds;
  Buffer<KindId> start_kinds;  // by anchor
  bool tries_beside_holes;
  Buffer<Spot> start_holes;  // only if it tries those
};

}  // namespace sliding_block
