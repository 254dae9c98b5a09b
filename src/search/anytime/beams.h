// One beam after another. Their tastes are varied at random, half of them round the one that has
// given the shortest solution so far.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include "search/anytime/taste.h"
#include "search/engine/level.h"
#include "search/model/problem.h"
#include "search/resources/resources.h"

namespace sliding_block {

class Beams {
 public:
  Beams(const Problem& problem, const Resources& resources)
      : problem_(problem), resources_(resources) {}

  // With the best taste so far, if it is much wider than any before.
  std::optional<std::vector<Move>> wide(std::size_t breadth, MoveCount most_moves);

  // Where many pieces can move at once, breadth gains little, and luck and restlessness much.
  std::optional<std::vector<Move>> narrow(std::size_t breadth);

 private:
  const Problem& problem_;
  Resources resources_;
  std::mt19937_64 dice_;
  Taste best_taste_;
  MoveCount best_length_ = no_maximum;
  std::size_t widest_ = 0;
};

}  // namespace sliding_block
