// The recursive, depth-limited search: the function of core/search.h, applied to a batch of
// positions at a time. The fringe search, the bidirectional search, IDA* and the census all
// run `Searcher::search`. What differs between them (whether there is a table, and where cut
// branches go) is supplied by an `Iteration`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "search/exact/expander.h"

namespace sliding_block {

// What a method supplies to the recursion. An iteration searches the positions whose f is within
// its bound. Several threads may share one.
class Iteration {
 public:
  virtual ~Iteration() = default;

  // The goal test. Records the solved ones among the positions, and says whether there are any.
  virtual bool goal_test(KeySpan positions, Cost cost) = 0;

  // The depth limit.
  virtual bool is_beyond_bound(Cost cost) const = 0;

  // The transposition table. Drops the children that were reached before in as few moves. Returns
  // false, with nothing done, if the table must grow first.
  virtual bool drop_transpositions(KeySpan batch, Cost cost, Children& children) = 0;

  // The open list. Holds positions until the search resumes from them.
  virtual void postpone(KeySpan positions, Cost cost) = 0;

  // Children with a larger f can be of no use, and are not made.
  virtual MoveCount highest_bound() const = 0;

  virtual Pruning pruning() const = 0;

  // Whether the recursion, now this many calls deep, should unwind before it takes another batch.
  virtual bool must_pause(std::size_t calls) = 0;
};

// At -O3, g++ 12 makes copies of the two recursive functions for one class of Iteration, and then
// wrongly calls them for the other classes too. This attribute forbids the copies.
#if __has_cpp_attribute(gnu::noclone)
#define SLIDING_BLOCK_NO_CLONE [[gnu::noclone]]
#else
#define SLIDING_BLOCK_NO_CLONE
#endif

// One thread's recursion.
class Searcher {
 public:
  Searcher(Expander expander, MemoryBudget& budget)
      : expander_(std::move(expander)), budget_(budget) {}

  // Searches all that can be reached from the positions within the iteration's bound.
  SLIDING_BLOCK_NO_CLONE void search(KeySpan positions, Cost cost, Iteration& iteration);

  // The same for positions from the open list, which have had their goal test.
  SLIDING_BLOCK_NO_CLONE void search_children(KeySpan positions, Cost cost, Iteration& iteration);

  Expander& expander() { return expander_; }

  // The batch that each call is working on, the outermost first.
  std::span<const KeySpan> line() const { return line_; }

 private:
  KeySpan set_aside(Keys& children);

  Expander expander_;
  MemoryBudget& budget_;
  std::vector<KeySpan> line_;
  std::deque<Keys> frames_;  // by call: the children that it is searching
};

// A searcher for each thread, made when the thread first asks for it.
class Searchers {
 public:
  Searchers(const Problem& problem, const MoveGenerator& generator, const Heuristic& heuristic,
            MemoryBudget& budget)
      : problem_(problem), generator_(generator), heuristic_(heuristic), budget_(budget) {}

  const Heuristic& heuristic() const { return heuristic_; }
  Expander make_expander() const { return {problem_, generator_, heuristic_, budget_}; }

  // Must be called before so many threads ask.
  void prepare(unsigned threads) {
    searchers_.resize(std::max<std::size_t>(threads, searchers_.size()));
  }

  Searcher& of(WorkerId worker);

 private:
  const Problem& problem_;
  const MoveGenerator& generator_;
  const Heuristic& heuristic_;
  MemoryBudget& budget_;
  std::vector<std::unique_ptr<Searcher>> searchers_{1};
};

}  // namespace sliding_block
