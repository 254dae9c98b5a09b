// The ways that the hole may go on, given how it came. Two kinds of path are never canonical:
//
//  - A step straight back.
//  - Six steps round a 2x2 square. Six the other way round reach the same position, so only the
//    way whose first step comes first in reading order is kept.
//
// The paths that remain are those of a small automaton, whose states are numbered here.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/tiles/tile_tray.h"

namespace sliding_block {

class HolePaths {
 public:
  using State = std::uint16_t;

  struct Step {
    std::uint8_t hole = 0;
    std::uint8_t previous_hole = 0;
  };

  // In canonical order.
  struct Exits {
    std::array<State, 4> states{};
    std::uint8_t count = 0;
  };

  static constexpr State start = 0;

  HolePaths(const TileTray& tray, int hole);

  const Step* steps() const { return steps_.data(); }   // by state: the step that led to it
  const Exits* exits() const { return exits_.data(); }  // by state

 private:
  std::vector<Step> steps_;
  std::vector<Exits> exits_;
};

}  // namespace sliding_block
