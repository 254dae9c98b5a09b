// A partial state stands for all the positions from which the same last moves reach the goal.
//
//     X X * *      X has its goal on the right, and will take two steps. Its cells, and those
//     X X * *      marked *, are used. Every other piece is unplaced: it may rest anywhere but on
//     . . . .      the used cells, since it will not move again.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <mutex>

#include "search/regression/stands.h"

namespace sliding_block {

// A beginning of the route of the leader: see routes.h.
enum class RouteId : std::uint32_t { Empty };

struct PartialState {
  PartialState() { anchors.fill(nowhere); }

  bool is_placed(int piece) const { return anchors[piece] != nowhere; }

  // Whether the state allows the piece to stand there.
  bool admits(int piece, Anchor anchor, const Stands& stands) const {
    return is_placed(piece) ? anchor == anchors[piece]
                            : !meet(stands.at(piece, anchor).cells, used);
  }

  CellSet used;  // all cells that the placed pieces cover from now until the end
  std::array<Anchor, most_pieces_to_regress> anchors;  // of those that will move, or have a goal
  RouteId route = RouteId::Empty;                      // which the leader has gone by now
  MoveCount moves = 0;                                 // to the goal
};

// The transposition table of the regression. Any number of threads may enter states at once.
class StateTable {
 public:
  explicit StateTable(MemoryBudget& budget);

  // Returns false, and stores nothing, if a stored state dominates this one: it has the same
  // anchors and route, no more moves, and no other used cells. All positions of this state then
  // belong to that one too.
  bool enter(const PartialState& state);

  void clear();

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Shard& shard : shards_) {
      for (const PartialState& state : shard.states) visit(state);
    }
  }

 private:
  using Link = std::uint32_t;  // an index into a shard's states, or the end of a chain

  // A hash table with chaining, for a part of the hashes.
  struct Shard {
    explicit Shard(MemoryBudget& budget) : states(budget), next(budget), first(budget) {}

    void link(Link state);

    std::mutex mutex;
    Buffer<PartialState> states;
    Buffer<Link> next;   // by state
    Buffer<Link> first;  // by hash
  };

  std::deque<Shard> shards_;
};

}  // namespace sliding_block
