// Joins a move generator to a heuristic. A batch of positions goes in, and their children come out,
// sorted by how much the move raises f. Each thread has its own.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "search/heuristics/heuristic.h"

namespace sliding_block {

// As in A*, g is the number of moves that led to a position, h is its heuristic, and f = g + h.
struct Cost {
  MoveCount f = 0;
  MoveCount g = 0;

  constexpr MoveCount h() const { return f - g; }
  constexpr Cost after_move(int delta_f) const { return {f + delta_f, g + 1}; }
};

using Children = ByDeltaF<Keys>;

inline std::size_t count_of(const Children& children) {
  return children[0].size() + children[1].size() + children[2].size();
}

class Expander {
 public:
  Expander(const Problem& problem, const MoveGenerator& generator, const Heuristic& heuristic,
           MemoryBudget& budget);

  // Takes the first few positions as a batch, and returns that batch. `h` has the heuristic of each
  // position. Afterwards `moves` are those of the batch.
  KeySpan sort_moves(KeySpan positions, std::span<const MoveCount> h, Pruning pruning);

  // The same for positions that all have one cost. It also makes their `children`, except those
  // whose f would exceed the highest.
  KeySpan expand(KeySpan positions, Cost cost, MoveCount highest_f, Pruning pruning);

  MoveGenerator& generator() { return *generator_; }
  const ByDeltaF<MoveList>& moves() const { return moves_; }
  Children& children() { return children_; }  // as canonical keys

 private:
  bool have_heuristic(KeySpan batch, std::span<const MoveCount> h);

  const Problem& problem_;
  std::unique_ptr<MoveGenerator> generator_;
  const Heuristic& heuristic_;
  MoveList unsorted_;
  Buffer<Spot> scratch_;
  ByDeltaF<MoveList> moves_;
  Children children_;
};

}  // namespace sliding_block
