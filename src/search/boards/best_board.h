// Chooses the board once, outside every hot loop.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "search/boards/bit_board.h"
#include "search/boards/sparse_board.h"

namespace sliding_block {

// Makes boards of one layout. Without distances, a board's estimate never changes.
using BoardMaker = std::function<std::unique_ptr<StoringBoard>(const Distances*)>;

// Returns `search(maker)` for the fastest boards that hold the problem. Sparse boards start with
// short keys, and the search starts over with longer ones whenever they run out.
template <class Search>
auto with_best_boards(const Problem& problem, const Resources& resources, Search search) {
  for (std::size_t moved_pieces = 8;; moved_pieces *= 2) {
    try {
      return search(BoardMaker([&](const Distances* distances) {
        return fits_bit_board(problem)
                   ? make_bit_board(problem, distances, resources.budget)
                   : make_sparse_board(problem, distances, moved_pieces, resources);
      }));
    } catch (const KeyTooNarrow&) {
      continue;
    }
  }
}

}  // namespace sliding_block
