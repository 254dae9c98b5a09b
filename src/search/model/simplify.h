// Removes from a puzzle whatever cannot matter, before any method is chosen for it. A tray with a
// margin of unreachable floor is then the same problem as the tray alone, and gets the same methods
// and heuristics. Three things become wall:
//
//   - a piece that can never move;
//   - floor that no piece can ever cover;
//   - a closed room whose goals are all met at the start, with the pieces in it. A move there
//     changes nothing elsewhere, so no shortest solution has one.
//
// The goals that those pieces meet drop out. No cell changes its coordinates, and every shortest
// solution remains, so the canonical solution is that of the puzzle as it was given.
#pragma once

#include <optional>

#include "core/puzzle.h"
#include "search/tuning.h"

namespace sliding_block {

struct Simplified {
  std::optional<Puzzle> puzzle{};       // nothing if it is unchanged, or has no solution
  std::optional<Cell> hopeless_goal{};  // a goal that can never be met
};

Simplified simplify(const Puzzle& puzzle, const Tuning::Choice& tuning);

}  // namespace sliding_block
