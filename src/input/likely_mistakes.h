// Puzzles that are valid, and so are solved as they stand, but that are probably not what was
// meant. Each function adds notes, and changes nothing else.
#pragma once

#include <string_view>

#include "input/read_puzzle.h"
#include "input/text.h"

namespace sliding_block {

void note_likely_mistakes(std::string_view file, LoadedPuzzle& loaded);

// A rule above the grids is skipped with the rest of the title.
void note_rules_in_title(const Text& text, LoadedPuzzle& loaded);

}  // namespace sliding_block
