// The mirror images and rotations that leave a problem as it is.
//
// Such a map takes each cell to one of the same terrain, and each kind to a kind of the mapped
// shape, mobility and range, with as many pieces and with the mapped goals. It therefore takes
// moves to moves and solved positions to solved ones, so a position and its image are equally far
// from the goal and only one need be searched. The start need not be symmetric.
#pragma once

#include <cstddef>
#include <vector>

#include "search/model/problem.h"

namespace sliding_block {

// One of the eight ways to lay the floor's rectangle on itself.
struct Turn {
  bool swaps_axes = false;
  bool flips_rows = false;
  bool flips_columns = false;

  Cell operator()(Cell cell, const Floor& floor) const;
};

struct Placement {
  KindId kind{};
  Cell anchor;
};

class Symmetry {
 public:
  static constexpr std::size_t most = 8;

  // All of them, the identity first. They form a group. A large floor gets the identity alone: it
  // seldom meets the mirror image of a position.
  static std::vector<Symmetry> all_of(const Problem& problem);

  KindId operator()(KindId kind) const { return images_[index_of(kind)]; }
  Cell operator()(Cell cell) const { return turn_(cell, problem_->floor); }
  Placement operator()(Placement placement) const;

 private:
  Symmetry(const Problem& problem, Turn turn) : problem_(&problem), turn_(turn) {}
  bool match_kinds();

  const Problem* problem_;
  Turn turn_;
  std::vector<KindId> images_;       // by kind
  std::vector<Offset> new_anchors_;  // by kind: the cell that the turn makes its anchor
};

}  // namespace sliding_block
