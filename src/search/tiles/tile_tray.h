// A tile puzzle is one whose pieces are all single cells, with one hole. In every metric a move is
// then one step of the hole. Its floor is a mask, numbered as in masks.h.
#pragma once

#include <optional>

#include "search/analysis/problem.h"
#include "search/boards/masks.h"

namespace sliding_block {

class TileTray {
 public:
  // Nothing unless this is a tile puzzle whose floor spans at most 64 cells.
  static std::optional<TileTray> of(const Problem& problem);

  int cells() const { return size_.area(); }
  Word floor() const { return floor_; }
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
  Word around(Word cells) const {
    const int row = size_.width;
    return floor_ &
           (cells << row | cells >> row | (cells & not_last_) << 1 | (cells >> 1 & not_last_));
  }

  // All that can be reached from these cells through the open ones.
  Word flood(Word cells, Word open) const {
    for (Word more = cells;; cells = more) {
      more |= around(more) & open;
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
  Word floor_ = 0;
  Word not_last_ = 0;  // the cells that are not in the last column
};

// Calls `visit` with the number of each cell, in reading order.
template <class Visit>
void for_each_bit(Word cells, Visit&& visit) {
  for (; cells != 0; cells &= cells - 1) visit(lowest_cell(cells));
}

}  // namespace sliding_block
