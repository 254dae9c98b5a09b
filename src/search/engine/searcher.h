// The recursive, depth-limited search: the function of plain/plain_search.cpp, done in batches.
// Every proof of the fewest moves by the fast search comes from `Searcher::search`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "search/engine/expander.h"
#include "search/engine/level.h"
#include "search/resources/thread_pool.h"

namespace sliding_block {

// What a strategy supplies to the recursion. Threads may share one.
class Iteration {
 public:
  virtual ~Iteration() = default;

  // The goal test. Takes note of the solved ones among the positions, and says if there are any.
  virtual bool goal_test(KeySpan positions, Level level) = 0;

  // The depth limit.
  virtual bool is_beyond_bound(Level level) const = 0;

  // The transposition table. Drops the children that were reached before in as few moves. False,
  // with nothing done, if there is no room for them yet.
  virtual bool drop_transpositions(KeySpan batch, Level level, Children& children) = 0;

  // The fringe. Holds positions until the search resumes from them.
  virtual void postpone(KeySpan positions, Level level) = 0;

  // Children beyond it can be of no use, and are not made.
  virtual MoveCount highest_bound() const = 0;

  // Whether the recursion, now this many calls deep, should unwind before it takes another batch.
  virtual bool must_pause(std::size_t calls) = 0;
};

// One thread's recursion.
class Searcher {
 public:
  Searcher(Expander expander, MemoryBudget& budget)
      : expander_(std::move(expander)), budget_(budget) {}

  // Searches all that can be reached from the positions within the iteration's bound.
  void search(KeySpan positions, Level level, Iteration& iteration);

  // The same for postponed positions, which have had their goal test.
  void search_children(KeySpan positions, Level level, Iteration& iteration);

  // The batch that each call is working on, the outermost first.
  std::span<const KeySpan> line() const { return line_; }

 private:
  KeySpan set_aside(Keys& children);

  Expander expander_;
  MemoryBudget& budget_;
  std::vector<KeySpan> line_;
  std::deque<Keys> frames_;  // by call: the children being searched
};

// A searcher for each thread, made when the thread first asks.
class Searchers {
 public:
  Searchers(const Problem& problem, const MoveGenerator& generator, const Estimate& estimate,
            MemoryBudget& budget)
      : problem_(problem), generator_(generator), estimate_(estimate), budget_(budget) {}

  const Estimate& estimate() const { return estimate_; }
  Expander make_expander() const { return {problem_, generator_, estimate_, budget_}; }

  // Before the threads start.
  void prepare(unsigned threads) {
    searchers_.resize(std::max<std::size_t>(threads, searchers_.size()));
  }

  Searcher& of(WorkerId worker) {
    std::unique_ptr<Searcher>& searcher = searchers_[index_of(worker)];
    if (!searcher) searcher = std::make_unique<Searcher>(make_expander(), budget_);
    return *searcher;
  }

 private:
  const Problem& problem_;
  const MoveGenerator& generator_;
  const Estimate& estimate_;
  MemoryBudget& budget_;
  std::vector<std::unique_ptr<Searcher>> searchers_{1};
};

}  // namespace sliding_block
