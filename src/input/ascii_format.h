// The ASCII format: one file with the tray's size and two pictures, the start and the goal.
#pragma once

#include "input/line_reader.h"
#include "input/read_puzzle.h"

namespace sliding_block {

LoadedPuzzle parse_ascii(LineReader lines, const ReadOptions& options);

}  // namespace sliding_block
