// Another start for a puzzle, in the form in which it was given: the file that -scramble prints,
// and the one that the page writes for a position.
#pragma once

#include <string>

#include "cli/options.h"
#include "input/read_puzzle.h"
#include "output/report.h"

namespace sliding_block {

// A one-file form is used only if it reads back as this puzzle, in the same format. Otherwise it is
// the ASCII format, which holds them all. Throws std::logic_error if not even that reads back.
std::string file_like(const LoadedPuzzle& original, const Puzzle& puzzle,
                      const ReadOptions& options);

// All that such a file cannot say for itself.
std::string options_to_repeat(const LoadedPuzzle& loaded, const Options& options);

Resumption resumption_of(const LoadedPuzzle& loaded, const Options& options);

}  // namespace sliding_block
