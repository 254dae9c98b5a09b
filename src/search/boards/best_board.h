// Chooses the board once, outside every hot loop.
#pragma once

#include <cstddef>

#include "search/boards/bit_board.h"
#include "search/boards/sparse_board.h"

namespace sliding_block {

// Returns `search(board)` for the fastest board that holds the problem. A sparse board starts with
// short keys, and the search starts over with longer ones whenever they run out.
template <class Search>
auto with_best_board(const Problem& problem, const Distances* distances, Budget& budget,
                     Search search) {
  if (fits_bit_board(problem)) return search(*make_bit_board(problem, distances, budget));
  for (std::size_t moved_pieces = 8;; moved_pieces *= 2) {
    try {
      return search(*make_sparse_board(problem, distances, moved_pieces, budget));
    } catch (const KeyTooNarrow&) {
      continue;
    }
  }
}

}  // namespace sliding_block
