// What there is to tell about all the positions that a puzzle's start can reach. Mirror images
// count apart, and pieces of one kind are alike.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

using PositionCount = std::uint64_t;

// A puzzle with another start, and the fewest moves that it then takes.
struct RatedStart {
  Puzzle puzzle;
  MoveCount fewest = 0;
};

struct Census {
  std::vector<PositionCount> by_distance{};  // from the start
  PositionCount solved = 0;
  std::optional<MoveCount> fewest{};
  std::string shortest_solutions = "0";  // in decimal, since no integer type is long enough
  std::optional<RatedStart> hardest{};

  PositionCount positions() const {
    return std::accumulate(by_distance.begin(), by_distance.end(), PositionCount{0});
  }
  MoveCount farthest() const { return static_cast<MoveCount>(by_distance.size()) - 1; }
};

}  // namespace sliding_block
