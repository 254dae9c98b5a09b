// A pattern database looks at a group of pieces only. For every way that the group can lie, it
// holds the fewest moves of these pieces that bring it home.
//
// Each real move moves one piece. So when groups share no piece, every move is counted in at most
// one of their databases, and the sum of their entries is at most the moves that are left.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "search/model/masks.h"
#include "search/model/problem.h"
#include "search/resources/buffer.h"
#include "search/resources/counters.h"

namespace sliding_block {

// Whole kinds, since a position does not say which piece of a kind is which.
using Group = std::vector<KindId>;

inline bool has_goal(const Problem& problem, const Group& group) {
  return std::any_of(group.begin(), group.end(),
                     [&](KindId kind) { return !problem.kind(kind).goals.empty(); });
}

struct PatternDatabase {
  using Index = std::uint32_t;

  // By index. It is 255 at most, and 0 also for a layout from which there is no way home.
  const std::uint8_t* moves() const { return reinterpret_cast<const std::uint8_t*>(words.data()); }

  MoveCount entry(const Problem& problem, const Arrangement& position) const {
    const Index* row = offsets.data();
    Index index = 0;
    for (const KindId kind : group) {
      for (const Cell anchor : position[index_of(kind)]) {
        index += row[problem.floor.spot_of(anchor)];
        row += problem.floor.spots();
      }
    }
    return moves()[index];
  }

  MoveCount sum_over(const Problem& problem, std::span<const Arrangement> positions) const {
    MoveCount sum = 0;
    for (const Arrangement& position : positions) sum += entry(problem, position);
    return sum;
  }

  // Whether the group cannot get home from the problem's start.
  bool is_stuck(const Problem& problem, const Arrangement& start) const {
    const auto starts_solved = [&](KindId kind) { return problem.kind(kind).starts_solved(); };
    return entry(problem, start) == 0 && !std::all_of(group.begin(), group.end(), starts_solved);
  }

  Group group;
  // By piece, kind after kind, and then by spot. An index is the sum of these over the pieces.
  std::vector<Index> offsets;
  Buffer<Word> words;
};

// Groups that share no piece.
using Partition = std::vector<std::shared_ptr<const PatternDatabase>>;

inline std::size_t words_in(const Partition& partition) {
  std::size_t words = 0;
  for (const auto& database : partition) words += database->words.size();
  return words;
}

}  // namespace sliding_block
