// What may stand round a grid: the solver's frame of stars, bars on both sides, and an exit mark.
#pragma once

#include "input/row.h"

namespace sliding_block {

// Whether the rows begin with a grid of this size and its rim of stars.
bool begins_with_frame(Rows rows, Size size);

// The size of a grid, less its rim if it is a frame.
Size size_within_frame(Rows grid);

Row without_bars(const Row& row);

// A `K` or `>` just outside a grid.
struct ExitMark {
  Direction side{};
  int lane = 0;  // a row for the left and right sides, and a column for the others
  Row row;
};

// Removes the exit mark from the rows of a grid of this width, if they have one. Throws InputError.
std::optional<ExitMark> take_exit(std::vector<Row>& rows, int width);

}  // namespace sliding_block
