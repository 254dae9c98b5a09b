// A board is a move generator: it turns a batch of keys into the keys of their children. The search
// knows nothing else about puzzles, and one virtual call for each batch costs nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "puzzle/move.h"
#include "search/analysis/problem.h"
#include "search/boards/keys.h"

namespace sliding_block {

// A batch's children, sorted by how far their depth plus their estimate exceeds the parents'. A
// move adds one to the depth and changes the estimate by at most one, so the excess is 0, 1 or 2.
class Children {
 public:
  static constexpr int most_excess = 2;

  Children(std::size_t width, Budget& budget)
      : lists_{Keys(width, budget), Keys(width, budget), Keys(width, budget)} {}

  Keys& with_excess(int excess) { return lists_[excess]; }
  Keys& within_bound() { return lists_[0]; }
  std::size_t size() const { return lists_[0].size() + lists_[1].size() + lists_[2].size(); }
  void clear() {
    for (Keys& list : lists_) list.clear();
  }

 private:
  std::array<Keys, most_excess + 1> lists_;
};

// Holds scratch space, so each thread needs a clone.
class Board {
 public:
  virtual ~Board() = default;
  virtual std::unique_ptr<Board> clone() const = 0;
  virtual std::size_t key_width() const = 0;

  // Replaces `children` by those of the first few positions, and returns these. `estimate` is the
  // most that their estimate can be. A child may be left out only if it is no farther from the root
  // than its parent is, which the parent's note may show.
  virtual KeySpan expand(KeySpan positions, MoveCount estimate, Children& children) = 0;
};

// A board whose keys stand for positions alone, not for how they were reached, and whose estimate
// is consistent. Its positions can be stored, and a solution traced through them afterwards.
class StoringBoard : public Board {
 public:
  // The key as it is, not folded.
  virtual void append_key(const Arrangement& arrangement, Keys& keys) = 0;

  // Replaces each key by the one that stands for all its symmetric images, as `expand` does.
  virtual void fold(Keys& keys) = 0;

  // The children of one position, not folded. Given no note, it leaves none out.
  virtual void expand_unfolded(Key position, Children& children) = 0;

  virtual Move move_between(Key parent, Key unfolded_child) = 0;
};

}  // namespace sliding_block
