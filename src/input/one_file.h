// Tells the one-file formats apart: the ASCII format, number puzzles and Rush Hour boards.
#pragma once

#include "input/read_puzzle.h"
#include "input/text.h"

namespace sliding_block {

// Whether it is the INIT file of a block puzzle.
bool looks_like_blocks(const Text& text);

// Throws InputError, in the words of the format that seems to be meant.
LoadedPuzzle parse_one_file(const Text& text, const ReadOptions& options);

}  // namespace sliding_block
