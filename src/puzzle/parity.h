// The parity test, which shows without a search that half of all tile puzzles have no solution
// (Johnson and Story 1879, "Notes on the '15' Puzzle"). It holds for any size, walls and rules.
//
// Colour the cells like a chessboard. With one hole, every step swaps the hole with a tile, and
// moves the hole to a cell of the other colour. So the permutation that leads from the start to the
// goal must be odd if the hole ends on the other colour, and even if it does not. On a tray without
// walls or special rules that has at least two rows and two columns, every puzzle that passes this
// test has a solution.
#pragma once

#include "core/puzzle.h"

namespace sliding_block {

// Whether the test proves the puzzle impossible. The test applies only if all pieces are single
// cells, there is one hole, and each piece is named by a goal that has one place. For other puzzles
// the result is false.
bool has_wrong_parity(const Puzzle& puzzle);

}  // namespace sliding_block
