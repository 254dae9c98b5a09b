// A bit key's note tells of the last move, and so spares the moves that can only lead to repeats:
// see move_pruning.h. It names the cell that the piece came to, and if the move was one step, the
// cell that it came from. Which piece it was can be seen from the position.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/model/problem.h"
#include "search/moves/keys.h"

namespace sliding_block {

template <class Mask>
class BitNotes {
 public:
  struct LastMove {
    Mask anchor = 0;  // where the piece came to
    Mask joined = 0;  // the targets to which a move from there would be a joined one
    Spot from = 0;    // one past the floor, unless the move was one step
  };

  // There are too few notes for a large floor, where the last cells get the vaguer ones or none.
  explicit BitNotes(const Problem& problem)
      : floor_(problem.floor), notes_(floor_.spots() * floor_.spots()) {
    moves_.fill({0, 0, floor_.spots()});
    Mask cells = 0;
    for (Spot spot = 0; spot < floor_.spots(); ++spot)
      cells |= problem.puzzle.is_floor(floor_.cell_at(spot)) ? bit(spot) : 0;
    for_each_bit(cells, [&](Spot to) {
      if (problem.metric == Metric::Path) add_long_moves(cells, to);
      if (problem.metric != Metric::Slide) return;
      add_long_moves(line_through(to, Direction::Left, Direction::Right), to);
      add_long_moves(line_through(to, Direction::Up, Direction::Down), to);
    });
    for_each_bit(cells, [&](Spot to) {
      for (const Direction direction : all_directions) {
        const Cell from = floor_.cell_at(to) + direction;
        if (floor_.contains(from) && problem.puzzle.is_floor(from))
          add_step(floor_.spot_of(from), to);
      }
    });
  }

  // By a move's first cell and its last.
  const std::uint8_t* notes() const { return notes_.data(); }
  const LastMove& last_move(Word first_word) const { return moves_[first_word & note_mask]; }

 private:
  static Mask bit(Spot spot) { return Mask{1} << spot; }

  Mask line_through(Spot spot, Direction one_way, Direction other_way) const {
    Mask line = 0;
    for (const Direction direction : {one_way, other_way}) {
      for (Cell at = floor_.cell_at(spot); floor_.contains(at); at = at + direction)
        line |= bit(floor_.spot_of(at));
    }
    return line;
  }

  void add_long_moves(Mask origins, Spot to) {
    if (used_ == note_mask) return;
    moves_[++used_] = {bit(to), origins, floor_.spots()};
    for_each_bit(origins, [&](Spot from) { note_of(from, to) = used_; });
  }

  void add_step(Spot from, Spot to) {
    if (used_ == note_mask) return;
    moves_[++used_] = {bit(to), moves_[note_of(from, to)].joined | bit(from), from};
    note_of(from, to) = used_;
  }

  std::uint8_t& note_of(Spot from, Spot to) { return notes_[from * floor_.spots() + to]; }

  Floor floor_;
  std::vector<std::uint8_t> notes_;
  std::array<LastMove, note_mask + 1> moves_;  // by note
  std::uint8_t used_ = 0;
};

}  // namespace sliding_block
