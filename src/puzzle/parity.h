// Why half of all tile puzzles cannot be solved, whatever their size, walls and rules.
//
// With one hole, a step swaps it with a tile, and takes it to a cell of the other colour, as on a
// chessboard. So the permutation that leads from the start to the goal must be odd just if the hole
// changes colour. On an open tray that is at least two cells each way, that is also enough.
#pragma once

#include "puzzle/puzzle.h"

namespace sliding_block {

// False unless the pieces are single cells that leave one hole, and a goal names each of them.
bool has_wrong_parity(const Puzzle& puzzle);

}  // namespace sliding_block
