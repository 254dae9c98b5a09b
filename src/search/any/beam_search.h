// The beams of -any (see beam.h), for puzzles with few goals and for tile puzzles.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include "search/any/beam.h"
#include "search/any/incumbent.h"

namespace sliding_block {

// Runs one beam, on a problem that suits Ranking or TileLayer. Returns nothing if it finds no
// solution. A beam on tiles that stalls is finished by subgoals.
std::optional<std::vector<Move>> beam_search(const Problem& problem, std::size_t breadth,
                                             MoveCount most_moves, BeamSeed seed,
                                             const Resources& resources);

// Runs a few beams side by side in each turn. The more effort it is given, the broader they are.
class Beams final : public Method {
 public:
  Beams(Incumbent& incumbent, std::size_t at_once, const Resources& resources)
      : incumbent_(incumbent), at_once_(at_once), resources_(resources) {}

  Turn take_turn(Effort effort) override;

 private:
  Incumbent& incumbent_;
  std::size_t at_once_;
  Resources resources_;
  std::mt19937 random_;         // gives the beams their seeds
  MoveCount by_last_beam_ = 0;  // the length of its solution
};

}  // namespace sliding_block
