// The layout of a number puzzle: which of a file's numbers are the size, the start and the goal.
#pragma once

#include <optional>
#include <vector>

#include "input/text.h"
#include "puzzle/geometry.h"

namespace sliding_block {

struct NumberGrid {
  Grid<int> tiles;  // 0 for the blank, and in a goal for a cell that asks for nothing
  std::vector<LineNumber> lines{};  // by row
};

struct NumberGrids {
  NumberGrid start;
  std::optional<NumberGrid> goal{};
};

// Whether the text is meant as a number puzzle, rightly typed or not.
bool looks_like_numbers(const Text& text);

// Throws InputError, which names any number that is repeated or missing.
NumberGrids read_number_grids(const Text& text);

}  // namespace sliding_block
