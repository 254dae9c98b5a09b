// Path reconstruction: finds the canonical solution once its length is known. No position stores
// its parent, and so the search itself is free to run in any order, on any number of threads, and
// on mirror images.
//
// A depth-first walk goes from the start, always takes the smallest move that could still lead to a
// solution of that length, and backs up from any dead end. The heuristic says which moves could.
// Marks (see marks.h) say it far better, where there are any. The walk makes only real moves, and
// every position of a shortest solution is marked. So a false mark can delay the walk but cannot
// change its result.
//
// A walk that meets many dead ends takes many positions of one depth at a time. It still goes
// through each depth in canonical order, so its first solution is the same.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/exact/engine.h"
#include "search/exact/marks.h"

namespace sliding_block {

// The least depth at which the walk has reached each position: a hash table with linear probing.
// When it may grow no more, it forgets everything, which only costs time.
class ReachedDepths {
 public:
  ReachedDepths(std::size_t key_width, const Resources& resources);

  // Must be called before so many more keys are recorded.
  void make_room(std::size_t keys);

  void prefetch(Key key) const { sliding_block::prefetch(&slots_[home_of(key) * stride_]); }

  // Returns false if the position was reached before in as few moves.
  bool record(Key key, MoveCount depth);

  // The positions that were reached again in fewer moves, or forgotten.
  StateCount repeats() const { return repeats_; }

  void sample(std::size_t count, Keys& samples) const;

 private:
  std::size_t home_of(Key key) const {
    return (hash_of(key.data(), key.size()) >> 32) & (capacity_ - 1);
  }

  std::size_t stride_;  // A slot is a depth, which is 0 if it is empty, and then a key.
  Resources resources_;
  Buffer<Word> slots_;
  std::size_t capacity_ = 0;  // a power of two
  std::size_t size_ = 0;
  StateCount repeats_ = 0;
};

class CanonicalWalk {
 public:
  // The shortest solutions have this length. The marks may be null.
  CanonicalWalk(Engine& engine, MoveCount length, const Marks* marks, const Resources& resources);

  // Returns the canonical solution, or nothing if it has spent the effort first. Following marks
  // takes so little that it is not counted.
  std::optional<std::vector<Move>> go_on(Effort effort = endless);

  StateCount repeats() const { return reached_.repeats(); }

  // Appends up to this many of the positions that the walk has reached.
  void sample(std::size_t count, Keys& samples) const { reached_.sample(count, samples); }

 private:
  // A move of the walk.
  struct Step {
    Move move;
    Cost cost;           // after it
    std::size_t parent;  // the step before it: an index into `path_`
  };

  // A move, and a number by which moves sort in canonical order.
  struct RankedMove {
    std::uint64_t rank;
    BatchMove move;
    int delta_f;
  };

  void take_batch();
  void list_steps();
  std::optional<Step> first_solved() const;
  bool is_worth_trying(Key canonical, MoveCount depth);
  void push_steps(MoveCount depth);
  std::vector<Move> moves_to(Step last) const;

  Engine& engine_;
  MoveCount length_;
  const Marks* marks_;
  Resources resources_;
  std::size_t largest_batch_;
  std::size_t expanded_ = 0;
  KeySet tried_marks_;
  ReachedDepths reached_;  // where there are no marks
  Buffer<Step> path_;      // the batches on the way to the latest, that one last
  Buffer<Step> pending_;   // a stack of the steps yet to be tried, the smallest on top
  Keys pending_keys_;      // where they lead
  Keys batch_;             // where the latest batch leads

  // The steps from there in canonical order, and both keys of the position after each.
  Buffer<Step> steps_;
  Keys canonical_;
  Keys literal_;

  // Working space.
  Buffer<RankedMove> order_;
  MoveList moves_;
  Buffer<std::size_t> worth_trying_;
};

// Always takes the smallest move that lowers the heuristic, and never backs up. If that leads to
// the goal, the heuristic was exact, and no smaller move could have: the solution is the canonical
// one. It needs memory for just one position.
std::optional<std::vector<Move>> dive(Engine& engine, const Resources& resources);

// Returns the canonical solution. If a copy of the marks is wanted, this also makes it.
std::vector<Move> walk_along(const Marks& marks, MarkedPositions* copy = nullptr);

}  // namespace sliding_block
