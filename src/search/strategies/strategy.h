// A strategy drives the engine toward an answer, a little at a time, so that its caller can watch
// it, race it against another, or stop it. Each needs a start that is not solved.
#pragma once

#include <algorithm>

#include "search/engine/rounds.h"
#include "search/types/result.h"

namespace sliding_block {

class Strategy {
 public:
  virtual ~Strategy() = default;

  // Does an iteration, or a part of a large one. Not to be called again once it has decided.
  virtual Outcome advance() = 0;

  // Proved: no solution has fewer moves.
  virtual MoveCount lower_bound() const = 0;
};

// Where a call of `advance` should stop, in a search that has done this much.
constexpr Work next_quota(Work done) { return done + std::max<Work>(done / 4, 1 << 14); }

}  // namespace sliding_block
