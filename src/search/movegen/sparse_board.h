// State differencing, the representation of positions on a floor that is too large for bitboards.
// A key lists only how a position differs from the start, and a board goes from one position to the
// next by moving only the pieces in which the two differ. So the costs depend on how much has
// moved, and not on the size of the tray. This file has the data that sparse_generator.cpp works
// on:
//
//     SparseLayout  how the differences are packed into a key
//     SparseTables  everything about a problem that can be worked out in advance
//     SparseBoard   one position, drawn on a grid
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "search/control/resources.h"
#include "search/model/problem.h"
#include "search/movegen/keys.h"

namespace sliding_block {

// A change is a pair of a kind and an anchor such that either the position or the start has a piece
// of that kind there, but not both. Pieces of one kind are not told apart. So with 9,999 unit
// blocks and one hole, a position has at most two changes, however far the hole has moved.
enum class Change : Word {};
using Changes = std::vector<Change>;  // sorted

// A key holds the position's changes in ascending order, a fixed number to each word, with zeros
// after the last change. The start and the changes determine the position, and a position has only
// one sorted list of changes. So keys are equal exactly if their positions are.
class SparseLayout {
 public:
  SparseLayout(const Problem& problem, std::size_t moved_pieces)
      : kind_bits_(
            static_cast<int>(std::bit_width(std::max<std::size_t>(1, problem.kinds.size()) - 1))),
        bits_(kind_bits_ +
              static_cast<int>(std::bit_width(static_cast<Word>(problem.floor.spots() | 1)))),
        per_word_((word_bits - last_move_bits) / bits_) {
    // A moved piece makes two changes: where it was, and where it is.
    const std::size_t changes = 2 * std::min(moved_pieces, problem.puzzle.pieces.size());
    width_ = std::max<std::size_t>(1, (changes + per_word_ - 1) / per_word_);
  }

  std::size_t width() const { return width_; }

  // A change is never zero, so that zero can mark the end of a key's list.
  Change change(KindId kind, Spot anchor) const {
    return Change{static_cast<Word>(anchor + 1) << kind_bits_ | index_of(kind)};
  }
  Spot anchor_of(Change change) const { return static_cast<Spot>(Word(change) >> kind_bits_) - 1; }
  KindId kind_of(Change change) const {
    return static_cast<KindId>(Word(change) & low_bits(kind_bits_));
  }

  // Appends the key that has these changes. If they do not fit, appends nothing and returns false.
  bool pack(const Changes& changes, Keys& keys) const {
    if (changes.size() > width_ * per_word_) return false;
    Word* key = keys.extend(1);
    auto next = changes.begin();
    for (std::size_t word = 0; word < width_; ++word) {
      Word packed = 0;
      for (std::size_t i = 0; i < per_word_ && next != changes.end(); ++i) {
        packed |= Word(*next++) << (last_move_bits + i * bits_);
      }
      key[word] = packed;
    }
    return true;
  }

  template <class Visit>
  void for_each_change(Key key, Visit visit) const {
    for (const Word word : key) {
      for (Word rest = word >> last_move_bits; rest != 0; rest >>= bits_) {
        visit(Change{rest & low_bits(bits_)});
      }
    }
  }

  std::size_t most_changes() const { return width_ * per_word_; }

  // Writes the key's changes to the array, and returns a pointer past the last.
  Change* unpack(Key key, Change* changes) const {
    for_each_change(key, [&](Change change) { *changes++ = change; });
    return changes;
  }

  // Copies `key` to `out` with the change inserted in order, or removed if `key` has it. The key's
  // last-move byte must be zero. Both arrays have one word more than `width()`, which receives the
  // changes that do not fit. That extra word of `key` must not be full.
  void toggle(const Word* key, Change change, Word* out) const {
    // The bit at which the last change of a word begins.
    const int last = last_move_bits + (static_cast<int>(per_word_) - 1) * bits_;
    const Word one = low_bits(bits_);
    const Word all = low_bits(last + bits_ - last_move_bits) << last_move_bits;
    const Word value = Word(change);
    const auto is_before = [&](Word other) { return other - 1 < value - 1; };  // zeros come last

    // Find the word, and the place within that word, where the change belongs.
    std::size_t word = 0;
    for (; is_before(key[word] >> last); ++word) out[word] = key[word];
    int place = last_move_bits;
    for (int at = last_move_bits; at < last; at += bits_)
      place += is_before(key[word] >> at & one) * bits_;
    const Word before = key[word] & low_bits(place);
    const Word rest = key[word] ^ before;

    // Move all later changes down by one place to remove the change, or up to insert it.
    if ((rest >> place & one) == value) {
      Word shifted = before | (rest ^ value << place) >> bits_;
      for (; word < width_; shifted = key[++word] >> bits_ & all)
        out[word] = shifted | (key[word + 1] >> last_move_bits & one) << last;
      out[word] = shifted;
    } else {
      out[word] = before | value << place | (rest << bits_ & all);
      for (++word; word <= width_; ++word)
        out[word] = key[word - 1] >> last << last_move_bits | (key[word] << bits_ & all);
    }
  }

 private:
  static Word low_bits(int count) { return (Word{1} << count) - 1; }

  int kind_bits_;
  int bits_;  // of one change
  std::size_t per_word_;
  std::size_t width_ = 0;
};

inline constexpr KindId no_kind{-1};

// A set of directions, one bit each.
using DirectionSet = std::uint8_t;
inline constexpr DirectionSet every_direction = 0b1111;
constexpr DirectionSet set_of(Direction direction) {
  return static_cast<DirectionSet>(1 << index_of(direction));
}

// Everything that a sparse generator looks up, worked out once and shared by all threads.
struct SparseTables {
  // Cells are given as distances from the anchor.
  struct KindTables {
    std::vector<Spot> drawn;                // the cells that a SparseBoard draws for such a piece
    ByDirection<std::vector<Spot>> enters;  // the cells that must be free for a step
  };

  SparseTables(const Problem& source, std::size_t moved_pieces, const Resources& resources);

  // Whether the change stands for a piece that has left its start, and not for an arrival.
  bool is_departure(Change change) const {
    return start_kinds[layout.anchor_of(change)] == layout.kind_of(change);
  }

  // The subset of the wanted directions in which the kind's rule allows a step from this anchor.
  DirectionSet allowed(KindId kind, Spot anchor, DirectionSet wanted) const;

  const Problem& problem;
  SparseLayout layout;
  bool is_crowded;          // whether there are fewer holes than pieces
  ByDirection<Spot> steps;  // what one step adds to a spot
  std::vector<KindTables> kinds;
  std::vector<ByDirection<Spot>> first_entered;  // by kind: the first cell of each list in `enters`
  Buffer<KindId> start_kinds;  // by anchor: the kind that starts there, or `no_kind`

  // The kind and anchor of each place of each goal. A goal with several places is for one piece, so
  // at most one of them is filled, and the filled places are as many as the filled goals.
  Changes goals;
  std::ptrdiff_t goals_empty_at_start = 0;

 private:
  KindTables tables_of(const Kind& kind) const;
};

// One position, drawn on a grid that says which piece covers each cell.
//
// On a crowded floor, the board draws every cell of a piece and keeps a list of the holes, so that
// only the pieces beside a hole need be tried. On any other floor it draws only each piece's
// outline. That is enough, because no piece can reach the inside of another without crossing its
// outline.
class SparseBoard {
 public:
  // A new board shows the start. The tables and the budget must outlive the board.
  SparseBoard(const SparseTables& tables, MemoryBudget& budget);

  // Makes the board show this position.
  void lay_out(Key position);

  // The anchors of all pieces that can move, and perhaps of some that cannot.
  std::span<Spot> candidates();

  KindId kind_at(Spot anchor) const { return kinds_[anchor]; }

  // The subset of the wanted directions in which a piece could step if it stood at `at`. The piece
  // is named by its present anchor.
  DirectionSet open_directions(Spot piece, Spot at, DirectionSet wanted) const {
    const KindId kind = kinds_[piece];
    const Spot* const owners = &owner(at);
    const auto is_free = [=](Spot cell) { return (owners[cell] < 0) | (owners[cell] == piece); };
    // A blocked step nearly always shows in the first cell that it enters, so test those cells
    // first. The sum builds a set of directions without a branch.
    const auto [up, left, right, down] = tables_.first_entered[index_of(kind)];
    wanted &= is_free(up) + 2 * (is_free(left) + 2 * (is_free(right) + 2 * is_free(down)));
    DirectionSet open = tables_.allowed(kind, at, wanted);
    for_each_bit(Word{open}, [&](int bit) {
      const std::vector<Spot>& cells = tables_.kinds[index_of(kind)].enters[bit];
      std::size_t i = 1;
      while (i < cells.size() && is_free(cells[i])) ++i;
      if (i < cells.size()) open ^= 1 << bit;
    });
    return open;
  }

  // The owner of a cell is the anchor of the piece that covers it. For a wall it is the number of
  // spots, and for a free cell it is negative. The cell may also be in the row above the floor or
  // in the row below, which are walls.
  const Spot& owner(Spot cell) const { return owners_[margin_ + cell]; }

 private:
  static constexpr Spot nobody = -1;
  // On a crowded floor, the owner of a hole encodes the hole's index in `holes_`.
  static constexpr Spot hole_at(std::size_t place) { return ~static_cast<Spot>(place); }

  Spot& set_owner(Spot cell) { return owners_[margin_ + cell]; }

  void drop(KindId kind, Spot anchor);
  void lift(Spot anchor);
  void list_beside_holes();
  void list_all();

  const SparseTables& tables_;
  Spot margin_;             // the cells of the row above the floor
  Spot wall_;               // the owner of a wall
  Buffer<Spot> owners_;     // by spot
  Buffer<KindId> kinds_;    // by anchor
  Buffer<Spot> holes_;      // only if crowded
  Buffer<bool> is_listed_;  // only if crowded; by owner plus one: whether it is in `candidates_`
  Buffer<Spot> starts_;     // only if not crowded: the anchors at the start
  Buffer<Spot> candidates_;

  Buffer<Change> changes_;    // those of the position shown, followed by `end_of_changes`
  Buffer<Change> next_;       // working space for lay_out
  Buffer<Change> differing_;  // likewise
};

}  // namespace sliding_block
