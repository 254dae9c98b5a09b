// The two formats of the assignment. Each is read in two steps: from its text to the cells or the
// blocks that it lists, and from those to a puzzle. The readers here are strict. The whole solver
// takes many more forms of file, and translates each for the second step (see src/input).
#pragma once

#include <istream>
#include <map>

#include "core/flaw.h"

namespace sliding_block {

// The ASCII format: the width and height, the start grid and the goal grid. Throws PuzzleError.
Puzzle read_ascii(std::istream& file);

// The block format. INIT has the tray's height and width, and then "height width row column" for
// each block. GOAL has such lines alone. Throws PuzzleError.
Puzzle read_blocks(std::istream& init, std::istream& goal);

// Two grids of one size, in which each cell is empty, a wall, or else the name of a piece.
struct Drawing {
  static constexpr std::string_view empty = "_";
  static constexpr std::string_view wall = "#";
  static bool is_name(std::string_view cell) { return cell != empty && cell != wall; }

  Grid<std::string_view> start;
  Grid<std::string_view> goal;
  std::map<std::string_view, ColourId> tiles{};  // each cell of such a name is a piece by itself
};

// The cells that bear one name, or a single tile. Figures and their cells are in reading order.
struct Figure {
  std::string_view name;
  std::vector<Cell> cells;
};

std::vector<Figure> figures_in(const Grid<std::string_view>& grid, const Drawing& drawing);

// What is wrong at a cell of the goal grid.
struct DrawingError {
  Cell cell;
  std::string cause;
};

// Pieces and goals come in reading order. Throws DrawingError.
Puzzle puzzle_from(const Drawing& drawing);

struct Block {
  Size size;
  Cell corner;
};

// Pieces and goals come in the order of the blocks, and the puzzle may have a flaw.
Puzzle puzzle_from(Size tray, std::span<const Block> pieces, std::span<const Block> goals);

// What is wrong with the block that has this flaw: "reaches outside the tray", for example.
std::string fault_in_words(const Flaw& flaw);

constexpr bool is_tray(Size size) {
  return std::min(size.height, size.width) >= 1 &&
         std::max(size.height, size.width) <= longest_side;
}

}  // namespace sliding_block
