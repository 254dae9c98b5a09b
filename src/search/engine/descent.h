// The recursive, depth-limited search. Every solution comes from `descend` in descent.cpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "search/boards/board.h"
#include "search/resources/team.h"

namespace sliding_block {

// Where positions stand in the search. Their estimate is the difference of the two.
struct Level {
  MoveCount bound = 0;  // the first bound that takes them in
  MoveCount depth = 0;  // the moves that led to them

  constexpr MoveCount estimate() const { return bound - depth; }
};

// What the recursion remembers, shared by all threads.
class Memory {
 public:
  virtual ~Memory() = default;

  // `line` holds the batch at each level of the recursion, ending with the solved positions.
  virtual void found(std::span<const KeySpan> line, Level level) = 0;

  // Whether the recursion should unwind before it expands another batch.
  virtual bool must_pause(std::size_t recursion) = 0;

  // Takes note of a batch and drops those of its children that were reached before in as few moves.
  // False, with nothing done, if there is no room for them yet.
  virtual bool admit(KeySpan batch, Level level, Children& children) = 0;

  // Holds positions until the search resumes at their level.
  virtual void keep(KeySpan positions, Level level) = 0;
};

// One thread's recursion.
class Descent {
 public:
  Descent(const Board& board, Budget& budget)
      : board_(board.clone()), budget_(budget), children_(board.key_width(), budget) {}

  // Searches all that can be reached from the positions with depth + estimate <= bound, and keeps
  // what lies just beyond. The positions must be within the bound themselves.
  void descend(KeySpan positions, Level level, Memory& memory);

 private:
  KeySpan set_aside(Keys& children);

  std::unique_ptr<Board> board_;
  Budget& budget_;
  Children children_;
  std::vector<KeySpan> line_;
  std::deque<Keys> frames_;  // by level of recursion: the children being searched
};

// A descent for each thread, made when the thread first asks.
class Descents {
 public:
  Descents(const Board& board, Budget& budget) : board_(board), budget_(budget) {}

  // Before the threads start.
  void prepare(unsigned threads) {
    descents_.resize(std::max<std::size_t>(threads, descents_.size()));
  }

  Descent& of(WorkerId worker) {
    std::unique_ptr<Descent>& descent = descents_[index_of(worker)];
    if (!descent) descent = std::make_unique<Descent>(board_, budget_);
    return *descent;
  }

 private:
  const Board& board_;
  Budget& budget_;
  std::vector<std::unique_ptr<Descent>> descents_{1};
};

}  // namespace sliding_block
