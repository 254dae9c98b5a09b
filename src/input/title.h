// Tells a title from the puzzle below it. A line that could be a row of the grid is one. A line
// that holds a rule, a one-line puzzle or a grid's cells is never a title. Each title is quoted in
// a note.
#pragma once

#include "input/row.h"

namespace sliding_block {

// The number of rows at the top that can be neither a header nor a row of numbers.
std::size_t title_length(Rows rows);

// Whether the line is written in words, as "Expert" and "15 puzzle" are.
bool is_prose(const Row& line);

// Whether the line is a row of this grid, or could be one with a cell or two too many or too few.
bool may_be_row(const Row& line, Rows grid, int width);

// Whether the line holds a rule or a one-line puzzle, perhaps mistyped or among other words.
bool holds_rule(const Row& line);
bool holds_puzzle(const Row& line);

// Throws InputError unless all the lines can be a title above a grid of this width.
void check_title(Rows title, int width);

// Quotes each line in a note. Returns the puzzle's name as the first that has one gives it, without
// decoration such as `#` or `===`, or else "".
std::string add_title(Rows title, std::vector<std::string>& notes);

}  // namespace sliding_block
