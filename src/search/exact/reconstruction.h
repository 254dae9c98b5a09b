// Path reconstruction: finds the canonical solution once its length is known. No position stores
// its parent, and so the search itself is free to run in any order, on any number of threads, and
// on mirror images.
//
// A depth-first walk goes from the start, always takes the smallest move that could still lead to a
// solution of that length, and backs up from any dead end. The heuristic says which moves could.
// Marks say it far better, but need a complete last iteration: the goals are marked, then those of
// their neighbours that the closed list has one move nearer the start, and so on. The walk makes
// only real moves, and every position of a shortest solution is marked. So a false mark can delay
// the walk but cannot change its result.
//
// A walk that meets many dead ends takes many positions of one depth at a time, and shares them
// among the threads. It still goes through each depth in canonical order, so its first solution is
// the same.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/exact/closed_list.h"
#include "search/exact/deepening.h"
#include "search/exact/recursion.h"
#include "search/movegen/keys.h"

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

class Reconstruction {
 public:
  Reconstruction(const Problem& problem, Searchers& searchers, MoveCount start_h, MoveCount length,
                 const Resources& resources);

  enum class Toward : std::uint8_t { Start, Goal };

  // Marks these positions, which are listed by their moves from the start, and the ways from them
  // to just short of one end of the solution. The closed list is that of the search from that end.
  void mark(const KeysByDepth& positions, Toward end, ClosedPositions& closed_list);

  // Goes on until it has the solution, or has made `quota` children in all. The solution is empty
  // only if a key has overflowed.
  std::optional<std::vector<Move>> walk(ChildCount quota = unlimited_children);

  ChildCount children_made() const { return children_made_; }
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

  // What one thread makes of a part of the batch: its steps in canonical order, and where they
  // lead.
  struct Part {
    Part(std::size_t key_width, MemoryBudget& budget)
        : steps(budget),
          canonical(key_width, budget),
          literal(key_width, budget),
          order(budget),
          moves(budget) {}

    // A move, and a number by which moves sort in canonical order.
    struct RankedMove {
      std::uint64_t rank;
      BatchMove move;
      int delta_f;
    };

    // A generator leaves out a child whose key has overflowed.
    bool has_lost_a_key() const {
      return canonical.size() != steps.size() || literal.size() != steps.size();
    }

    Buffer<Step> steps;
    Keys canonical;
    Keys literal;
    Buffer<RankedMove> order;
    MoveList moves;
  };

  void take_batch();
  std::span<const Part> expand_batch();
  void expand(std::size_t first, std::size_t count, Expander& expander, Part& part) const;
  std::optional<Step> first_solved(const Part& part) const;
  bool is_worth_trying(Key key, MoveCount depth);
  void push_steps(std::span<const Part> parts, MoveCount depth);
  void reverse_pending_from(std::size_t bottom);
  std::vector<Move> moves_to(Step last) const;

  const Problem& problem_;
  Searchers& searchers_;
  std::size_t key_width_;
  MoveCount length_;
  Resources resources_;
  std::size_t largest_batch_;
  bool has_marks_ = false;
  std::size_t expanded_ = 0;
  ChildCount children_made_ = 0;
  std::array<KeySet, 2> marks_;  // by the end toward which they lead
  KeySet tried_marks_;
  ReachedDepths reached_;  // where there are no marks
  Buffer<Step> path_;      // the batches on the way to the latest, that one last
  Buffer<Step> pending_;   // a stack of the steps yet to be tried, the smallest on top
  Keys pending_keys_;      // where they lead
  Keys batch_;             // where the latest batch leads
  std::vector<Part> parts_;
};

}  // namespace sliding_block
