// Checks that every piece lies inside the tray, on cells that it may cover, and on no other piece,
// and that the same holds for the goals. All other code may assume that a puzzle has passed this
// check.
#pragma once

#include "core/puzzle.h"

namespace sliding_block {

enum class Stage : std::uint8_t { Start, Goal };

// OnWall also stands for a gate under a piece that may not pass gates.
enum class Fault : std::uint8_t { SizeBelowOne, OutsideTray, OnWall, Overlap };

struct Flaw {
  Fault fault{};
  Stage stage{};
  std::size_t culprit = 0;  // an index into Puzzle::pieces or Puzzle::goals, as the stage says
  Cell cell{};              // for OnWall and Overlap: the cell at fault
  std::size_t earlier = 0;  // for Overlap: the index of the other piece or goal on that cell
};

// The flaw of the first piece that has one, or else of the first goal. Sizes and anchors may be any
// numbers. The places of a goal that has several must each fit the tray, but may overlap anything.
std::optional<Flaw> find_flaw(const Puzzle& puzzle);

}  // namespace sliding_block
