// Number puzzles, such as the 15-puzzle: a grid of n cells that holds the numbers 1 to n - 1 and a
// blank. The grid's size may come before it, and a goal grid after it. A grid is written in rows,
// on one line, or with one number on each line, and # begins a comment.
#pragma once

#include "input/document.h"
#include "input/rush_hour.h"

namespace sliding_block {

// Numbers as they stand between two line ends, brackets or slashes.
struct NumberRow {
  Row row;
  std::vector<int> numbers{};  // 0 is the blank, and -1 is a field that is no tile
  std::string_view invalid{};  // the first such field

  int length() const { return static_cast<int>(numbers.size()); }
};

// Some lines of numbers, and the size of grid that is given for them or that they suggest.
struct Numbers {
  explicit Numbers(Rows lines, std::optional<Size> given = {});

  int distinct(int first, int limit) const;

  // Whether they seem meant as a number puzzle, even with mistakes.
  bool is_plausible() const;
  bool is_whole() const { return size.area() >= 2 && mistakes == 0; }

  std::vector<Row> title;
  std::optional<Row> header;
  std::vector<NumberRow> rows;  // of the first grid, and then of the second
  Size size;
  int count = 0;     // of the numbers
  int tiles = 0;     // the distinct numbers
  int width = 0;     // the commonest length of a row
  int mistakes = 0;  // tiles that the first grid lacks, and numbers too many or too few
};

// Finds the part that each row plays if the document is taken as a number puzzle.
Numbers numbers_of(Rows document);

// Whether the row is a square of numbers, after an index if it has one.
Resemblance resemblance_to_square(const Row& row);

// Returns the row without its index, which is a first number that leaves a square.
Row without_index(const Row& row);

// The layout must be plausible. Throws InputError, which names any number that is repeated or
// missing.
LoadedPuzzle read_numbers(const Document& document, const Numbers& layout,
                          const ReadOptions& options);

}  // namespace sliding_block
