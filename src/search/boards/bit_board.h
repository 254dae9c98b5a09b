// The board for trays of up to 128 cells, where a set of cells is one or two machine words.
#pragma once

#include <memory>

#include "search/analysis/distances.h"
#include "search/boards/board.h"

namespace sliding_block {

bool fits_bit_board(const Problem& problem);

// Without distances, the estimate never changes: every child has an excess of 1.
std::unique_ptr<StoringBoard> make_bit_board(const Problem& problem, const Distances* distances,
                                             Budget& budget);

}  // namespace sliding_block
