// The one consistency check on the model. Whatever takes a puzzle may rely on its having passed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "puzzle/puzzle.h"

namespace sliding_block {

enum class Stage : std::uint8_t { Start, Goal };

// A gate is a wall to a piece that may not pass it.
enum class Fault : std::uint8_t { SizeBelowOne, OutsideTray, OnWall, Overlap };

struct Flaw {
  Fault fault{};
  Stage stage{};
  std::size_t culprit = 0;  // a place in Puzzle::pieces or Puzzle::goals, as the stage says
  Cell cell{};              // for a wall or an overlap: where
  std::size_t earlier = 0;  // for an overlap: the other one on that cell
};

// The flaw of the first piece that has one, or else of the first goal. Sizes and anchors may be any
// numbers; the time is linear in the tray's area.
std::optional<Flaw> find_flaw(const Puzzle& puzzle);

}  // namespace sliding_block
