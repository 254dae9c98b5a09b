// The rules that differ from cell to cell and from piece to piece, as data. MoveRule is the one
// place that applies them.
#pragma once

#include <compare>
#include <cstdint>

#include "puzzle/geometry.h"

namespace sliding_block {

enum class Terrain : std::uint8_t { Floor, Gate, Wall };

// A piece that may go one way may also come back, so every move can be undone. The search relies on
// that throughout.
struct Mobility {
  bool horizontal = true;
  bool vertical = true;
  bool passes_gates = false;

  friend auto operator<=>(const Mobility&, const Mobility&) = default;

  constexpr bool may_cover(Terrain terrain) const {
    return terrain == Terrain::Floor || (terrain == Terrain::Gate && passes_gates);
  }
  constexpr bool may_go(Direction direction) const {
    return is_vertical(direction) ? vertical : horizontal;
  }

  // As it reads once the tray's rows and columns are swapped.
  constexpr Mobility transposed() const { return {vertical, horizontal, passes_gates}; }
};

}  // namespace sliding_block
