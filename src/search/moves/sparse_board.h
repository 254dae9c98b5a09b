// One position of a large floor, laid out on a grid. It goes to the next by lifting and dropping
// only the pieces in which the two differ.
//
// On a crowded floor it keeps a list of the holes, and tries only the pieces beside them. On a
// roomy one it draws only each piece's outline, since nothing can reach the inside without crossing
// that.
#pragma once

#include <algorithm>
#include <span>

#include "search/moves/sparse_tables.h"
#include "search/resources/resources.h"

namespace sliding_block {

class SparseBoard {
 public:
  // It begins at the start. Both must outlive it.
  SparseBoard(const SparseTables& tables, MemoryBudget& budget);

  void lay_out(Key position);

  // The anchors of all pieces that can move, and perhaps of others that touch a hole.
  std::span<Spot> candidates();

  KindId kind_at(Spot anchor) const { return kinds_[anchor]; }

  // Those of the steps that the piece whose anchor is `piece` could take, if it stood at `at`.
  Ways open_ways(Spot piece, Spot at, Ways wanted) const {
    const KindId kind = kinds_[piece];
    const Spot* const owners = &owner(at);
    const auto is_free = [=](Spot cell) { return (owners[cell] < 0) | (owners[cell] == piece); };
    // The first cell of each edge nearly always decides.
    const auto [up, left, right, down] = tables_.leads[index_of(kind)];
    wanted &= is_free(up) + 2 * (is_free(left) + 2 * (is_free(right) + 2 * is_free(down)));
    Ways open = tables_.allowed(kind, at, wanted);
    for_each_bit(Word{open}, [&](int bit) {
      const std::vector<Spot>& cells = tables_.kinds[index_of(kind)].enters[bit];
      std::size_t i = 1;
      while (i < cells.size() && is_free(cells[i])) ++i;
      if (i < cells.size()) open ^= 1 << bit;
    });
    return open;
  }

  // An owner is the anchor of the piece that covers the cell, or one past the floor for a wall. It
  // is negative for a free cell. A row before the floor and a row after it are walls.
  const Spot& owner(Spot cell) const { return owners_[margin_ + cell]; }

 private:
  static constexpr Spot nobody = -1;
  static constexpr Spot hole_at(std::size_t place) { return ~static_cast<Spot>(place); }

  Spot& set_owner(Spot cell) { return owners_[margin_ + cell]; }

  void drop(KindId kind, Spot anchor);
  void lift(Spot anchor);
  void list_beside_holes();
  void list_all();

  const SparseTables& tables_;
  Spot margin_;
  Spot wall_;
  Buffer<Spot> owners_;     // by spot
  Buffer<KindId> kinds_;    // by anchor
  Buffer<Spot> holes_;      // if crowded; each one's owner says where in this list it is
  Buffer<bool> is_listed_;  // if crowded; by owner, from `nobody` on
  Buffer<Spot> starts_;     // if roomy
  Buffer<Spot> candidates_;

  // Each ends in a change that is larger than any real one.
  Buffer<Change> changes_;
  Buffer<Change> next_;
  Buffer<Change> differing_;
};

}  // namespace sliding_block
