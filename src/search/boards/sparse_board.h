// The board for trays too large for a bitboard, where a move must cost what moved and not what is
// there.
#pragma once

#include <cstddef>
#include <memory>

#include "search/analysis/distances.h"
#include "search/boards/board.h"

namespace sliding_block {

// Thrown when a position differs from the start in more places than its key can list.
struct KeyTooNarrow {};

// Its keys can list `moved_pieces` pieces that have left their start. Without distances, the
// estimate never changes.
std::unique_ptr<StoringBoard> make_sparse_board(const Problem& problem, const Distances* distances,
                                                std::size_t moved_pieces,
                                                const Resources& resources);

}  // namespace sliding_block
