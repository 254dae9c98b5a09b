// Beam search: a breadth-first search that keeps only the best positions at each depth, by the
// costs of ranking.h. It need not find a shortest solution, or any, but the work at each depth is
// bounded. It does not return to a position that it has kept recently, so it cannot circle among
// positions of equal cost.
//
// The costs have local minima. To escape from them, a visit penalty raises the cost of an atom each
// time that the search keeps a position with it, much as in guided local search (Voudouris and
// Tsang 1999). Arrangements that have been tried for long then rank below new ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "search/any/incumbent.h"

namespace sliding_block {

// On a hard tray a small change can halve the length of a beam's solution. So each beam draws its
// own visit penalty, shares of the niches and order among ties from a seed.
using BeamSeed = std::uint32_t;

// `breadth` is roughly how many children are ranked at each depth. Returns nothing if the beam
// passes `most_moves`, stops coming nearer to the goal, or runs out of positions. The problem must
// suit Ranking, and must not start solved. Several beams may run at once.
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
