// What a beam makes of a position. No one setting suits every tray, and on a hard one a small
// change can halve the solution or lose it. So each beam has its own, near one that has done well.
#pragma once

#include <cmath>
#include <random>

#include "search/model/masks.h"

namespace sliding_block {

struct Taste {
  // The costs of covering a cell: see way_ahead.h.
  double any_at_front = 2;
  double bulk_at_front = 4;
  double bulk_at_goal = 2;
  double bulk_on_route = 6;

  double wear = 0.25;     // of a cell, for each move that a piece lies on it
  double retreat = 0.4;   // the share of a stratum that is one step farther from the goal
  double patience = 400;  // in moves that bring it no nearer, beyond half of those that did
  Word tie_breaker = 1;   // odd

  // Each cost is multiplied or divided by up to `spread`. The dice throw the same in every library.
  Taste varied(double spread, std::mt19937_64& dice) const {
    const auto factor = [&] { return std::pow(spread, static_cast<double>(dice() % 33) / 16 - 1); };
    return {any_at_front * factor(), bulk_at_front * factor(),
            bulk_at_goal * factor(), bulk_on_route * factor(),
            wear * factor(),         std::pow(retreat, std::sqrt(factor())),
            patience * factor(),     dice() | 1};
  }
};

}  // namespace sliding_block
