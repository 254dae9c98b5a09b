// Partial-order reduction for the list of solutions. Twelve pieces that each go two cells down
// their own column have one solution, but 3^12 positions lie on its orders. These groups show when
// other orders need not be tried.
//
// If a piece needs d moves by itself, and the solution is s moves longer than the sum of those,
// then the piece makes at most d + s. That confines it to a rectangle. Pieces whose rectangles
// overlap are in one group:
//
//     a b . c      a | b . | c      b may go down or right first, and has two routes
//     . . . .      . | . . | .      a and c have one each
//     A . B C      A | . B | C
//
// Pieces of different groups never meet, so their moves commute, and a move that leads to a
// shortest solution does so whatever the other groups do first. A group that has such a move must
// move in every solution, and its first move can be taken to the front. So of solutions that differ
// only in their order, the first begins no later than that group's last such move.
//
// If s is 0 and each piece of a group has only one shortest route, the group makes the same moves
// in every solution. Its first such move then serves for all.
#pragma once

#include <vector>

#include "search/control/resources.h"
#include "search/model/problem.h"

namespace sliding_block {

class IndependentGroups {
 public:
  // The puzzle's shortest solutions have this length.
  IndependentGroups(const Problem& problem, MoveCount length, const Resources& resources);

  bool are_together(PieceId a, PieceId b) const { return group_of(a) == group_of(b); }

  // Whether the piece's group makes the same moves in every shortest solution.
  bool is_forced(PieceId piece) const { return is_forced_[group_of(piece)]; }

 private:
  std::size_t group_of(PieceId piece) const { return groups_[index_of(piece)]; }

  std::vector<std::size_t> groups_;  // by piece
  std::vector<bool> is_forced_;      // by group
};

}  // namespace sliding_block
