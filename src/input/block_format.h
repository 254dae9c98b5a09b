// The block format: a file with the tray's size and four numbers for each rectangle, and a file
// with four numbers for each goal.
#pragma once

#include "input/line_reader.h"
#include "input/read_puzzle.h"

namespace sliding_block {

// Without a goal file, the puzzle can only be shown.
LoadedPuzzle parse_blocks(LineReader& init, LineReader* goal, const ReadOptions& options);

}  // namespace sliding_block
