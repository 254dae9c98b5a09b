// Grids without a header. They are found from the end of the file upwards, because a row of letters
// looks just like a title.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "input/drawing.h"

namespace sliding_block {

// Each of these returns nothing if the lines are not meant so, and throws InputError if they are
// meant so but wrong.

// A start and a goal, parted by a blank line.
std::optional<Drawing> read_two_grids(const Text& text, std::span<const Line> lines);

// One grid: of this size, or else of any.
std::optional<Drawing> read_one_grid(const Text& text, std::span<const Line> lines,
                                     std::optional<Size> size = {});

// Throws InputError unless these lines, which stand above a puzzle, are a title.
void check_title(const Text& text, std::span<const Line> lines);

}  // namespace sliding_block
