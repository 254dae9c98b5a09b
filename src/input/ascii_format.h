// The ASCII format with its header: the tray's size, then the start and the goal, one above the
// other or side by side.
#pragma once

#include <span>

#include "input/drawing.h"
#include "input/header.h"

namespace sliding_block {

// `body` is all that stands below the header. Throws InputError.
Drawing read_under_header(const Text& text, const Header& header, std::span<const Line> body,
                          bool needs_goal);

// Throws InputError unless the row has this many cells. `mend` is one more way to put that right.
void check_width(const Text& text, const Row& row, int width, std::string_view mend = {});

}  // namespace sliding_block
