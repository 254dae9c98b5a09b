// What a file calls its puzzle, for the heading of a picture or a page.
#pragma once

#include <string>

#include "input/line_reader.h"

namespace sliding_block {

// Of a line above the puzzle: its words, without marks such as `#` or `===` round them. Empty if it
// is a header, a border, a rule, or a caption such as "Start:".
std::string name_in_title(const Line& line);

}  // namespace sliding_block
