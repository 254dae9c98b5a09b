// The interface between the searches and their heuristics.
//
// A heuristic h estimates how many moves a position still needs. Every heuristic here is
// admissible: it never overestimates, so f = g + h, where g counts the moves already made, is a
// lower bound on any solution through the position. Most are also consistent: one move changes h by
// at most one (Hart, Nilsson and Raphael 1968).
//
// A move adds one to g, so with a consistent heuristic it raises f by 0, 1 or 2. That amount is the
// move's delta f. A heuristic sorts moves by their delta f before any child is made, which lets the
// search make only the children that it needs. A heuristic works with any move generator: it sees
// the moves of a batch, and may ask the generator where the pieces are.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "search/control/resources.h"
#include "search/model/symmetry.h"
#include "search/movegen/move_generator.h"
#include "system/invariant.h"

namespace sliding_block {

inline constexpr int max_delta_f = 2;

template <class T>
using ByDeltaF = std::array<T, max_delta_f + 1>;

// The positions whose moves are to be sorted.
struct Batch {
  KeySpan positions;
  // By position: its h. If the heuristic is not consistent, this is instead the largest h that the
  // search's bound allows.
  std::span<const MoveCount> h_values;
  MoveGenerator& generator;  // it has just listed the moves of these positions
  Buffer<Spot>& scratch;
};

// All threads of a search share one heuristic.
class Heuristic {
 public:
  virtual ~Heuristic() = default;

  virtual HeuristicId id() const = 0;

  // The value of h, which is never more than the moves that the position needs. Except in
  // ZeroHeuristic, it is zero only if the position is solved.
  virtual MoveCount of(const Arrangement& position) const = 0;

  // Whether every position has the same h as its image under the symmetry. A search may treat a
  // position and its image as one state only if this holds.
  virtual bool respects(const Symmetry& symmetry) const = 0;

  // Whether no move changes h by more than one. A search with a transposition table needs that.
  virtual bool is_consistent() const { return true; }

  // The largest delta f that any move can have.
  virtual int largest_delta_f() const { return max_delta_f; }

  // Appends each move to the list for its delta f. The lists start empty, and the contents of
  // `moves` are unspecified afterwards.
  virtual void sort_moves(const Batch& batch, MoveList& moves, ByDeltaF<MoveList>& lists) const = 0;

  // To compute h incrementally, a heuristic may keep a memo of so many words at the end of each
  // key, provided that the search never stores its keys. The start's memo is written afresh. Each
  // child starts with a copy of its parent's, which is then brought up to date.
  virtual std::size_t memo_width() const { return 0; }
  virtual void write_memo(const Arrangement& /*position*/, std::span<Word> /*key*/) const {}
  virtual void update_memos(std::span<const BatchMove> /*moves*/, Keys& /*children*/) const {}
};

using SharedHeuristic = std::shared_ptr<const Heuristic>;

// h = 0 for every position. A search with this heuristic is breadth first: each iteration goes one
// move deeper.
class ZeroHeuristic final : public Heuristic {
 public:
  HeuristicId id() const override { return HeuristicId::None; }
  MoveCount of(const Arrangement& /*position*/) const override { return 0; }
  bool respects(const Symmetry& /*symmetry*/) const override { return true; }
  int largest_delta_f() const override { return 1; }
  void sort_moves(const Batch& /*batch*/, MoveList& moves,
                  ByDeltaF<MoveList>& lists) const override {
    std::swap(moves, lists[1]);
  }
};

// The symmetries under which a search with this heuristic may canonicalise its positions. The
// identity comes first.
inline std::vector<Symmetry> symmetries_respected_by(const Heuristic& heuristic,
                                                     const Problem& problem) {
  std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  std::erase_if(symmetries,
                [&](const Symmetry& symmetry) { return !heuristic.respects(symmetry); });
  return symmetries;
}

// Appends each move to the list whose index `delta_f_of` returns, without a branch on that index.
// The index is checked in every build, since a wrong one would write outside the lists.
template <class DeltaFOf>
void distribute_moves(std::span<const BatchMove> moves, ByDeltaF<MoveList>& lists,
                      DeltaFOf delta_f_of) {
  // Every list reserves room for a whole part, so small parts waste little memory.
  constexpr std::size_t moves_per_part = 1024;
  for (; !moves.empty(); moves = moves.subspan(std::min(moves_per_part, moves.size()))) {
    const std::span<const BatchMove> part = moves.first(std::min(moves_per_part, moves.size()));
    ByDeltaF<BatchMove*> ends;
    for (int delta_f = 0; delta_f <= max_delta_f; ++delta_f)
      ends[delta_f] = lists[delta_f].extend(part.size());
    for (const BatchMove& move : part) {
      const int delta_f = delta_f_of(move);
      if (static_cast<unsigned>(delta_f) > max_delta_f) [[unlikely]]
        throw std::logic_error("one move has changed the heuristic by more than one");
      *ends[delta_f]++ = move;
    }
    for (int delta_f = 0; delta_f <= max_delta_f; ++delta_f) {
      lists[delta_f].resize(ends[delta_f] - lists[delta_f].data());
    }
  }
}

}  // namespace sliding_block
