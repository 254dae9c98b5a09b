// A Rush Hour board: one 6x6 grid, or its 36 cells on one line. The game implies the rest: cars
// move along their length, and the red one must reach the right edge of the third row.
#pragma once

#include <optional>
#include <span>

#include "input/drawing.h"

namespace sliding_block {

// Whether the line is meant as a whole board, rightly typed or not.
bool looks_like_board_line(const Line& line);

// Nothing if the lines are not meant as a board. Throws InputError if they are, but are wrong.
std::optional<Drawing> read_rush_hour(const Text& text, std::span<const Line> lines);

}  // namespace sliding_block
