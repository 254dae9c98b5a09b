#include "search/anytime/beams.h"

#include <algorithm>

#include "search/anytime/beam.h"

namespace sliding_block {
namespace {

constexpr double wide_spread = 2.5;
constexpr double slight_spread = 1.5;

}  // namespace

std::optional<std::vector<Move>> Beams::wide(std::size_t breadth, MoveCount most_moves) {
  const bool explores = best_length_ == no_maximum || dice_() % 2 == 0;
  const Taste taste = breadth > 2 * widest_ ? best_taste_
                      : explores            ? Taste{}.varied(wide_spread, dice_)
                                            : best_taste_.varied(slight_spread, dice_);
  widest_ = std::max(widest_, breadth);
  std::optional<std::vector<Move>> moves =
      beam_search(problem_, {breadth, most_moves, taste}, resources_);
  if (moves && std::ssize(*moves) < best_length_) {
    best_length_ = static_cast<MoveCount>(moves->size());
    best_taste_ = taste;
  }
  return moves;
}

std::optional<std::vector<Move>> Beams::narrow(std::size_t breadth) {
  constexpr double restlessness = 16;
  Taste taste = Taste{}.varied(wide_spread, dice_);
  taste.wear *= restlessness;
  return beam_search(problem_, {breadth, no_maximum, taste}, resources_);
}

}  // namespace sliding_block
