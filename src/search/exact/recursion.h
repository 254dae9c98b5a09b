// The recursive, depth-limited search: the function of core/search.h, applied to a batch of
// positions at a time. Every proof of the fewest moves by the fast search comes from
// `Searcher::search`. What differs between the methods (whether there is a table, and where cut
// branches go) is supplied by an `Iteration`.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "search/heuristics/heuristic.h"
#include "search/movegen/generator_factory.h"

namespace sliding_block {

inline constexpr MoveCount no_maximum = std::numeric_limits<MoveCount>::max();

// As in A*, g is the number of moves that led to a position, h is its heuristic, and f = g + h.
// An iteration searches the positions whose f is within its bound.
struct Cost {
  MoveCount f = 0;
  MoveCount g = 0;
  // With partial expansion, the children with a smaller delta f than this have been made already.
  int next_delta_f = 0;

  constexpr MoveCount h() const { return f - g; }
  constexpr MoveCount due() const { return f + next_delta_f; }  // the bound that needs it next
  constexpr Cost after_move(int delta_f) const { return {f + delta_f, g + 1}; }
};

using Children = ByDeltaF<Keys>;

inline std::size_t count_of(const Children& children) {
  return children[0].size() + children[1].size() + children[2].size();
}

// Full expansion makes all children at once. Partial expansion (Yoshizumi, Miura and Ishida, 2000)
// makes each in the iteration that needs it, so the last iteration's other children are never
// stored. The price is that a position's moves are listed up to three times.
enum class Expansion : std::uint8_t { Full, Partial };

// The children that are to be made.
struct DeltaFRange {
  int least = 0;
  int most = max_delta_f;
};

// What a method supplies to the recursion. Several threads may share one.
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

  // Whether only the children within the bound are made, and their parent is postponed for the
  // rest.
  virtual Expansion expansion() const { return Expansion::Full; }

  // Whether the recursion, now this many calls deep, should unwind before it takes another batch.
  virtual bool must_pause(std::size_t calls) = 0;
};

// Joins a move generator to a heuristic. A batch of positions goes in, and their children come out,
// sorted by how much the move raises f. Each thread has its own.
class Expander {
 public:
  Expander(const Problem& problem, const MoveGenerator& generator, const Heuristic& heuristic,
           MemoryBudget& budget);

  // Takes the first few positions as a batch, and returns that batch. `h` has the heuristic of each
  // position. Afterwards `moves` are those of the batch.
  KeySpan sort_moves(KeySpan positions, std::span<const MoveCount> h, Pruning pruning);

  // The same for positions that all have the same heuristic. It keeps only the moves in this range,
  // and makes their `children`.
  KeySpan expand(KeySpan positions, MoveCount h, DeltaFRange wanted, Pruning pruning);

  // The least delta f above that range which a move of the batch has.
  std::optional<int> next_delta_f() const { return next_delta_f_; }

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
  std::optional<int> next_delta_f_;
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
  std::size_t key_width() const { return generator_.key_width(); }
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

// What a search that stores positions is looking for. Threads call these functions at the same
// time.
class Target {
 public:
  virtual ~Target() = default;

  // Records the goals among the positions. Returns true if none of them need be searched further.
  virtual bool test(KeySpan positions, Cost cost) = 0;

  // False if the search will end before it could expand positions of this cost. They then need only
  // their goal test.
  virtual bool must_store(Cost cost) const = 0;

  // The depth at which `test` has returned true, if it has.
  virtual std::optional<MoveCount> fewest() const { return std::nullopt; }
};

// Appends those of the positions that end the search.
using GoalTest = std::function<void(KeySpan positions, Keys& passed)>;

using KeysByDepth = std::map<MoveCount, Keys>;

// The positions that have passed a goal test, all at one depth.
class FoundGoals final : public Target {
 public:
  FoundGoals(GoalTest test, std::size_t key_width, MemoryBudget& budget)
      : test_(std::move(test)), budget_(budget), keys_(key_width, budget) {}

  bool test(KeySpan positions, Cost cost) override;
  bool must_store(Cost cost) const override { return cost.g != depth_; }
  std::optional<MoveCount> fewest() const override {
    return any() ? std::optional(depth()) : std::nullopt;
  }

  bool any() const { return depth_ >= 0; }
  MoveCount depth() const { return depth_; }

  // Only once the threads have stopped.
  KeysByDepth take();

 private:
  GoalTest test_;
  MemoryBudget& budget_;
  std::mutex mutex_;
  Keys keys_;
  std::atomic<MoveCount> depth_ = -1;
};

// What every search that stores positions runs on: a move generator, a heuristic and the searchers.
// Canonical keys use only those symmetries under which the heuristic stays the same.
class Engine {
 public:
  // The arguments must outlive the engine.
  Engine(const Problem& problem, const Heuristic& heuristic, GeneratorFactory& factory,
         const Resources& resources, KeyForm form = KeyForm::Canonical);

  MoveGenerator& generator() { return *generator_; }
  Searchers& searchers() { return searchers_; }
  std::size_t key_width() const { return generator_->key_width(); }

  Keys canonical_start();

  // Evaluates the heuristic afresh. This replaces the generator's current batch.
  MoveCount h_of(Key position);

  GoalTest is_solved() const {
    return
        [this](KeySpan positions, Keys& solved) { generator_->select_solved(positions, solved); };
  }

 private:
  const Problem& problem_;
  MemoryBudget& budget_;
  std::vector<Symmetry> symmetries_;
  std::unique_ptr<MoveGenerator> generator_;
  Searchers searchers_;
};

}  // namespace sliding_block
