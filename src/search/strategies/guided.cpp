#include "search/strategies/guided.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

Guided::Guided(const Problem& problem, const Estimate& estimate, MoveCount maximum,
               GeneratorFactory& factory, const Resources& resources)
    : problem_(problem),
      resources_(resources),
      engine_(problem, estimate, factory, resources.budget),
      start_estimate_(estimate.of(problem.start())),
      lower_bound_(std::max(start_estimate_, 1)),
      finds_(engine_.is_solved(), engine_.key_width(), resources.budget),
      archive_(resources) {
  deepening_.emplace(engine_.folded_start(), start_estimate_, maximum, engine_.searchers(), finds_,
                     archive_, resources);
}

Outcome Guided::advance() {
  deepening_->deepen(next_quota(deepening_->work()));
  if (finds_.any()) {
    lower_bound_ = finds_.depth();
    return {Verdict::Solved, trace()};
  }

  const std::optional<Level> next = deepening_->next();
  if (!next) return {Verdict::Unsolvable};
  lower_bound_ = std::max(next->bound, next->depth + 1);  // What waits has failed the goal test.
  return {};
}

std::vector<Arrangement> Guided::sample(std::size_t count) {
  Keys keys(engine_.key_width(), resources_.budget);
  deepening_->fringe().sample(count, keys);
  return arrangements_of(keys, engine_.generator(), problem_, resources_.budget);
}

std::vector<Move> Guided::trace() {
  if (start_estimate_ > 0) {
    if (std::optional<std::vector<Move>> moves = walk_or_complete_iteration()) {
      resources_.counters.count(Event::BrokeOffIteration);
      return std::move(*moves);
    }
  }
  if (!deepening_->is_between_iterations()) deepening_->deepen();
  deepening_.reset();  // The trace may need its memory.
  Trace marked = make_trace();
  marked.mark(finds_.take_keys(), finds_.depth(), Trace::Toward::Start, archive_);
  return *marked.walk();
}

// Marks need the last iteration complete. But on a roomy tray, where moves can be made in any
// order, that iteration may dwarf all others. There solutions are many, and a walk without marks
// soon meets one. So the two take turns, and this returns nothing if the iteration ends first.
std::optional<std::vector<Move>> Guided::walk_or_complete_iteration() {
  const Work found_at = deepening_->work();
  const Work head_start = std::min<Work>(found_at, Work{32} * finds_.depth());  // for no dead end
  const MemoryBudget& budget = resources_.budget;
  std::optional<Trace> unmarked;
  for (Work turn = found_at / 8 + 1024; !deepening_->is_between_iterations(); turn += turn / 2) {
    deepening_->deepen(deepening_->work() + turn);
    if (deepening_->is_between_iterations()) break;
    const bool is_short_of_memory = budget.available().count < budget.limit().count / 4;
    if (is_short_of_memory && deepening_->work() > 2 * found_at) deepening_.reset();
    if (!unmarked) unmarked.emplace(make_trace());
    if (!deepening_) return unmarked->walk();
    // About the same time for each. The walk has one thread, and lacks the fast table.
    const Work slower = Work{resources_.threads.size()} * (fits_bit_generator(problem_) ? 5 : 1);
    if (auto moves = unmarked->walk(head_start + (deepening_->work() - found_at) / slower))
      return moves;
  }
  return std::nullopt;
}

Trace Guided::make_trace() {
  return {problem_, engine_.searchers().make_expander(), start_estimate_, finds_.depth(),
          resources_};
}

}  // namespace sliding_block
