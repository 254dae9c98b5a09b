#include "search/strategies/greedy.h"

#include "search/engine/engine.h"
#include "search/engine/trace.h"
#include "search/engine/transposition_table.h"
#include "search/estimates/distances.h"
#include "search/strategies/stuck_watch.h"
#include "search/strategies/widening.h"

namespace sliding_block {
namespace {

constexpr StateCount patience_per_step = 64;

// The depth counts just enough to call the search back from a vast dead end.
constexpr Fringe::Weight greedy_weight{24};

// Every child goes to the fringe. Old positions can be met at any time, so the table files them all
// under one bound and forgets none.
class Greedy final : public Strategy, private Iteration {
 public:
  Greedy(const Problem& problem, const Estimate& estimate, GeneratorFactory& factory,
         bool& is_out_of_room, const Resources& resources)
      : problem_(problem),
        resources_(resources),
        engine_(problem, estimate, factory, resources.budget),
        start_{estimate.of(problem.start()), 0},
        finds_(engine_.is_solved(), engine_.key_width(), resources.budget),
        archive_(resources),
        table_(std::in_place, engine_.key_width(), most_excess, resources),
        fringe_(std::in_place, greedy_weight, resources.budget),
        is_out_of_room_(is_out_of_room) {
    Keys start = engine_.folded_start();
    fringe_->keep(start, start_);
    enter(start);
  }

  Outcome advance() override {
    if (!fringe_->next()) return {Verdict::Unsolvable};
    const Fringe::Block block = *fringe_->take(*fringe_->next());
    current_ = block.level;
    has_better_ = false;
    engine_.searchers().of(WorkerId::First).search_children(block.positions, block.level, *this);
    if (!finds_.any()) return {};

    table_.reset();  // The trace may need their memory.
    fringe_.reset();
    Trace trace(problem_, engine_.searchers().make_expander(), start_.estimate(), finds_.depth(),
                resources_);
    trace.mark(finds_.take_keys(), finds_.depth(), Trace::Toward::Start, archive_);
    return {Verdict::Solved, *trace.walk()};
  }

  MoveCount lower_bound() const override { return start_.estimate(); }

 private:
  bool goal_test(KeySpan positions, Level level) override { return finds_.test(positions, level); }
  bool is_beyond_bound(Level /*level*/) const override { return true; }
  MoveCount highest_bound() const override { return no_maximum; }

  bool drop_transpositions(KeySpan batch, Level level, Children& children) override {
    archive_.record(batch, level.depth);
    return std::all_of(children.begin(), children.end(), [&](Keys& keys) { return enter(keys); });
  }

  void postpone(KeySpan positions, Level level) override {
    fringe_->keep(positions, level);
    has_better_ = has_better_ || level.estimate() < current_.estimate();
  }

  bool must_pause(std::size_t /*calls*/) override {
    resources_.clock.check();
    return has_better_ || finds_.any();
  }

  // The table grows on the spot. A pause would reorder the search, and its solution would depend on
  // the memory at hand. It stops while the fringe still has room for what is handed back.
  bool enter(Keys& keys) {
    const MemoryBudget& budget = resources_.budget;
    is_out_of_room_ = budget.available().count < budget.limit().count / 16;
    while (!is_out_of_room_ && !table_->reserve(keys.size()))
      is_out_of_room_ = !table_->make_room(0);
    if (!is_out_of_room_) table_->enter(keys, 0);
    return !is_out_of_room_;
  }

  const Problem& problem_;
  Resources resources_;
  Engine engine_;
  Level start_;
  Finds finds_;
  Archive archive_;
  std::optional<TranspositionTable> table_;
  std::optional<Fringe> fringe_;
  Level current_;
  bool has_better_ = false;
  bool& is_out_of_room_;
};

}  // namespace

Outcome greedy_steps(const Puzzle& puzzle, Patience patience, const Resources& resources) {
  const Problem problem(puzzle, Metric::Step);
  if (problem.starts_solved()) return {Verdict::Solved};
  const Distances distances(problem, resources);
  if (distances.stranded_goal()) return {Verdict::Unsolvable};

  const StateCount allowed = resources.counters.states + patience.value_or(0) +
                             patience_per_step * distances.of(problem.start());
  bool is_out_of_room = false;
  const auto make = [&](GeneratorFactory& factory) {
    return std::make_unique<Greedy>(problem, distances, factory, is_out_of_room, resources);
  };
  StuckWatch search(problem, std::make_unique<Widening>(problem, make, resources),
                    build_effort_per_state / 4, resources);
  Outcome outcome;
  while (!outcome.is_decided() && !is_out_of_room &&
         (!patience || resources.counters.states <= allowed)) {
    outcome = search.advance();
  }
  return outcome;
}

}  // namespace sliding_block
