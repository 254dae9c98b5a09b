// A pattern database takes a group of pieces, and lifts all others off the tray. For every way that
// the group can lie, it holds the fewest moves that bring it home.
//
// Each real move moves one piece. So when groups share no piece, every move is counted in at most
// one of their databases, and the sum of their entries is at most the moves that are left.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "search/model/problem.h"
#include "search/resources/buffer.h"
#include "search/types/limits.h"

namespace sliding_block {

// Whole kinds, since a position does not say which piece of a kind is which.
using Group = std::vector<KindId>;

struct PatternDatabase {
  using Index = std::uint32_t;

  Group group;
  // By piece, kind after kind, and then by spot. An index is the sum of these over the pieces.
  std::vector<Index> offsets;
  Buffer<std::uint8_t> moves;
};

// Groups that share no piece.
using Partition = std::vector<std::shared_ptr<const PatternDatabase>>;

// What building takes.
struct BuildCost {
  StateCount states = 0;  // that could be searched in the same time
  Bytes memory;
};

}  // namespace sliding_block
