// Everything that an output may tell: the puzzle, the question asked of it, and the answer.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

struct Report {
  const Puzzle& puzzle;
  std::vector<std::string> files{};  // as the user typed them
  Metric metric = Metric::Step;
  std::optional<MoveCount> maximum_moves{};
  std::optional<std::vector<PlayedMove>> solution{};  // nothing if there is none
  bool proved_fewest = false;
  std::string reason{};  // why there is no solution, if that is known
  bool searched = true;  // false if the puzzle is only being shown

  std::span<const PlayedMove> moves() const {
    return solution ? std::span(*solution) : std::span<const PlayedMove>();
  }
};

}  // namespace sliding_block
