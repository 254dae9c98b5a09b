// Lifts a piece out of a puzzle, to see what difference it makes.
#pragma once

#include "core/puzzle.h"

namespace sliding_block {

// The puzzle without this piece. The later pieces move up in the list.
//
// A goal that names the piece goes with it. Goals that alike pieces share all stay if the others
// are enough to fill them. If not, any one of them may be left empty.
Puzzle lifted(Puzzle puzzle, PieceId piece);

// Offers so many pieces to `try_to_lift`, each by its index among those that are left, and takes
// true to mean that it is gone. A piece that could fill a goal may help as well as hinder, so this
// goes round until every piece that is left has been refused since the last one went.
void lift_in_turns(std::size_t pieces, const auto& try_to_lift) {
  for (std::size_t next = 0, refused = 0; refused < pieces;) {
    next %= pieces;
    if (try_to_lift(next)) {
      --pieces;
      refused = 0;
    } else {
      ++next;
      ++refused;
    }
  }
}

// Whether the goal names the piece, or takes any piece that is like it.
bool may_fill(const Puzzle& puzzle, PieceId piece, const Goal& goal);

// By piece: whether it may fill some goal.
std::vector<bool> goal_pieces_of(const Puzzle& puzzle);

}  // namespace sliding_block
