// A tile puzzle is one whose pieces are all single cells, with one hole. In every metric a move is
// then one step of the hole. Its floor is a mask, numbered as in masks.h.
#pragma once

#include <optional>

#include "search/analysis/problem.h"
#include "search/boards/masks.h"

namespace sliding_block {

// The floor and its neighbourhoods, in a mask of any width that holds them.
template <class Cells>
struct TileMasks {
  int width = 0;
  Cells floor = 0;
  Cells not_last_column = 0;

  Cells above(Cells cells) const { return cells >> width; }
  Cells below(Cells cells) const { return cells << width; }
  Cells left_of(Cells cells) const { return cells >> 1 & not_last_column; }
  Cells right_of(Cells cells) const { return (cells & not_last_column) << 1; }
  Cells around(Cells cells) const {
    return floor & (above(cells) | below(cells) | left_of(cells) | right_of(cells));
  }
};

class TileTray {
 public:
  // Nothing unless this is a tile puzzle whose floor spans at most 64 cells.
  static std::optional<TileTray> of(const Problem& problem);

  int cells() const { return size_.area(); }
  Word floor() const { return masks_.floor; }
  static Word bit(int cell) { return Word{1} << cell; }

  Cell cell_at(int number) const {
    return corner_ + Offset{number / size_.width, number % size_.width};
  }
  int number_of(Cell cell) const {
    return (cell.row - corner_.row) * size_.width + cell.column - corner_.column;
  }

  // The floor cells that no anchor of the arrangement is on.
  Word left_open_by(const Arrangement& arrangement) const;

  // The floor cells next to any of these.
  Word around(Word cells) const { return masks_.around(cells); }

  template <class Cells>
  TileMasks<Cells> masks_as() const {
    return {masks_.width, static_cast<Cells>(masks_.floor),
            static_cast<Cells>(masks_.not_last_column)};
  }

  // All that can be reached from these cells through the open ones.
  Word flood(Word cells, Word open) const {
    for (Word more = cells;; cells = more) {
      more |= around(more) & open;
      if (more == cells) return cells;
    }
  }

  // The number of pairs of neighbours among these cells.
  int edges_among(Word cells) const;

 private:
  explicit TileTray(const Problem& problem);

  Cell corner_;
  Size size_;
  TileMasks<Word> masks_;
};

// Calls `visit` with the number of each cell, in reading order.
template <class Visit>
void for_each_bit(Word cells, Visit&& visit) {
  for (; cells != 0; cells &= cells - 1) visit(lowest_cell(cells));
}

}  // namespace sliding_block
