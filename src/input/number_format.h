// A number puzzle: a grid that holds 1 to n - 1 and a blank, perhaps with its size before it and a
// goal grid after it. A grid may be one line, and # begins a comment.
#pragma once

#include "input/read_puzzle.h"
#include "input/text.h"

namespace sliding_block {

// Throws InputError.
LoadedPuzzle parse_numbers(const Text& text, const ReadOptions& options);

}  // namespace sliding_block
