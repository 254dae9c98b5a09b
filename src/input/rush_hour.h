// Rush Hour boards: one grid of straight cars, or the 36 cells of a 6x6 on one line. The game
// implies the rest of the puzzle. Cars move only along their length, and the red car must reach the
// exit.
#pragma once

#include "input/layout.h"
#include "input/sketch.h"

namespace sliding_block {

// How much a line looks like a whole puzzle. A later value is more alike.
enum class Resemblance : std::uint8_t {
  None,
  Fragment,  // it is no title, but may be a row of a grid
  Mistyped,
  Whole,
};

Resemblance resemblance_to_board(const Row& row);

// The last row is a board on one line, perhaps between two numbers and before a comment that begins
// with #. Throws InputError.
Layout layout_of_board_line(Rows rows);

// Translates a sketch of one grid, if it is a Rush Hour board. Otherwise it returns why it is none.
std::optional<std::string> translate_rush_hour(Sketch& sketch, const Layout& layout);

}  // namespace sliding_block
