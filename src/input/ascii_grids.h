// The layout of an ASCII puzzle: which characters of the file are the start grid and which the
// goal grid, whether they stand one above the other or side by side.
#pragma once

#include <vector>

#include "input/fields.h"
#include "input/line_reader.h"
#include "puzzle/geometry.h"

namespace sliding_block {

constexpr bool is_piece_symbol(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_wall_symbol(char c) { return c == '#' || c == '*'; }
constexpr bool is_empty_symbol(char c) { return c == '_' || c == '.'; }

struct AsciiGrid {
  Grid<char> symbols;
  std::vector<LineNumber> lines{};  // by row
};

struct AsciiGrids {
  AsciiGrid start;
  AsciiGrid goal;
};

// Reads the whole file. Throws InputError.
AsciiGrids read_grids(LineReader& lines);

}  // namespace sliding_block
