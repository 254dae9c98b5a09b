// The abstraction for a few goal pieces on a crowded tray. Removing the other pieces, as a
// projection does, would give a weak heuristic there, because most moves only make room for the
// goal pieces.
//
// Here the other pieces stay, but their outlines are forgotten, and the cells that they cover
// become don't-care cells. An abstract state says where the holes are, and where the pattern's
// pieces are. The first of those has a goal, and is called the goal piece; the others may have one
// too. Any set of don't-care cells that has the shape of a forgotten piece may move as that piece
// would.
//
//     a position    its abstract state
//     X X a b       X X o o               X is the goal piece, and o is a don't-care cell. Since b
//     X X a .       X X o .               is 1x1, any o beside a hole may step into it. X can go
//     c d d .       o o o .               right only when both holes have come to that side.
//
// Every real move is therefore an abstract move, and yet the goal piece still cannot take a step
// until holes have been brought in front of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/heuristics/pattern_database.h"
#include "system/bits.h"

namespace sliding_block {

class HoleSpace {
 public:
  static constexpr int most_holes = 6;
  static constexpr Spot largest_floor = 256;

  // The goal piece must come first in the pattern, and each kind in the pattern must have one
  // piece. Returns nothing if the floor is too large, if the other pieces can cover more than 64
  // cells, if they leave none or more than `most_holes` of those cells empty, or if the database
  // could not be addressed.
  static std::optional<HoleSpace> of(const Problem& problem, Pattern pattern);

  const Pattern& pattern() const { return pattern_; }

  // The region consists of the cells that some piece other than the goal piece can cover. Every set
  // of cells here is a mask with one bit for each cell of the region.
  Word region() const { return region_; }
  const Word* covers(KindId kind) const { return &covers_[index_of(kind) * spots_]; }  // by anchor
  Word cover(KindId kind, Spot anchor) const { return covers(kind)[anchor]; }
  int holes() const { return holes_; }

  // An abstract state's index is the sum of the offsets of the pattern's pieces and the rank of the
  // set of holes in the combinatorial number system. If the goal piece is partly outside the
  // region, the region has more holes than usual, and the state has no index.
  std::size_t size() const { return size_; }
  std::size_t hole_sets() const { return hole_sets_; }
  bool is_indexed(Spot goal_piece) const { return is_indexed_[goal_piece] != 0; }
  std::size_t offset(KindId kind, Spot anchor) const {
    return offsets_[index_of(kind) * spots_ + anchor];
  }
  std::size_t rank_of(Word holes) const { return rank_of(holes, std::size_t(holes_)); }
  template <class Count>
  std::size_t rank_of(Word holes, Count count) const {
    std::size_t rank = 0;
    for (std::size_t hole = 0; hole < count; ++hole, holes &= holes - 1)
      rank += binomials_[hole][lowest_cell(holes)];
    return rank;
  }

  // By piece of the pattern: the anchors that have an offset, in the order of their offsets.
  const std::vector<std::vector<Spot>>& places() const { return places_; }

 private:
  HoleSpace(const Problem& problem, Pattern pattern, const std::vector<int>& numbers, int cells);

  Pattern pattern_;
  std::size_t spots_;
  Word region_;
  int holes_;
  std::vector<Word> covers_;          // by kind and spot
  std::vector<std::size_t> offsets_;  // by kind and spot; 0 for a kind outside the pattern
  std::vector<std::uint8_t> is_indexed_;
  std::vector<std::vector<Spot>> places_;
  // binomials_[k][n] is n choose k + 1.
  std::array<std::array<std::size_t, word_bits + 1>, most_holes> binomials_{};
  std::size_t hole_sets_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace sliding_block
