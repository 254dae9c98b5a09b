// The file that -scramble prints: another start for a puzzle, in the form in which it was given.
#pragma once

#include <string>

#include "input/read_puzzle.h"

namespace sliding_block {

// A one-file form is used only if it reads back as this puzzle, in the same format. Otherwise it is
// the ASCII format, which holds them all. Throws std::logic_error if not even that reads back.
std::string file_like(const LoadedPuzzle& original, const Puzzle& puzzle,
                      const ReadOptions& options);

}  // namespace sliding_block
