// For each piece of a small puzzle, and each anchor at which it can stand: all that the regression
// needs to know about it there. Here even pieces of one kind are told apart.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "search/control/resources.h"
#include "search/model/problem.h"
#include "system/bits.h"

namespace sliding_block {

inline constexpr int most_spots_to_regress = 128;
inline constexpr int most_pieces_to_regress = 48;

using CellSet = std::bitset<most_spots_to_regress>;  // by spot
using PieceSet = Word;                               // by index in the puzzle
using Anchor = std::uint8_t;                         // a spot, or nowhere
inline constexpr Anchor nowhere = UINT8_MAX;

constexpr PieceSet only(int piece) { return PieceSet{1} << piece; }
inline int count_pieces(PieceSet pieces) { return count_cells(pieces); }
inline bool meet(const CellSet& a, const CellSet& b) { return (a & b).any(); }
inline bool is_subset(const CellSet& part, const CellSet& whole) { return (part & ~whole).none(); }

struct Stand {
  CellSet cells{};
  PieceSet blockers = 0;  // the other pieces that start on any of those cells
  ByDirection<Anchor> after_step{nowhere, nowhere, nowhere, nowhere};
  MoveCount distance = 0;  // from its start, if it were alone
};

class Stands {
 public:
  Stands(const Problem& problem, MemoryBudget& budget);

  Metric metric() const { return metric_; }
  int pieces() const { return static_cast<int>(reach_.size()); }
  Anchor start_of(int piece) const { return reach_[piece].front(); }
  const Stand& at(int piece, Anchor anchor) const { return stands_[piece * spots_ + anchor]; }

  // The anchors that the piece could reach if it were alone, the nearest first.
  const std::vector<Anchor>& reach_of(int piece) const { return reach_[piece]; }
  bool can_reach(int piece, Anchor anchor) const { return at(piece, anchor).cells.any(); }

  // By anchor: the moves that the piece alone needs from the nearest of these, within its reach.
  // The anchors are extended by all the others, the nearest first.
  std::vector<MoveCount> distances(int piece, std::vector<Anchor>& anchors) const;

 private:
  Metric metric_;
  int spots_;
  Buffer<Stand> stands_;
  std::vector<std::vector<Anchor>> reach_;
};

}  // namespace sliding_block
