// What it costs to cover each cell, seen from a piece that makes for its goal. The holes should be
// near the cells that it enters next, so any piece pays for lying there. Large pieces are hard to
// move aside, so they also pay for lying on the rest of its route, and round the goal.
#pragma once

#include <vector>

#include "search/anytime/taste.h"
#include "search/estimates/distance_map.h"

namespace sliding_block {

class WayAhead {
 public:
  // The kind has this one goal, and `steps` leads there from the anchor.
  WayAhead(const Problem& problem, const Kind& lead, const DistanceMap& steps, Spot anchor,
           const Taste& taste);

  // Of a piece that may stand there.
  double cost_of(const Shape& shape, Cell anchor) const;

 private:
  struct CellCost {
    double of_any = 0;
    double of_bulk = 0;  // for all but one cell of a piece
  };

  Floor floor_;
  std::vector<CellCost> costs_;  // by spot
};

}  // namespace sliding_block
