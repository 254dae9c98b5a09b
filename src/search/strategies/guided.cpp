#include "search/strategies/guided.h"

#include "search/engine/trace.h"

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
  if (deepening_->is_between_iterations()) work_before_iteration_ = deepening_->work();
  deepening_->deepen(next_quota(deepening_->work()));
  if (finds_.any()) return finish();

  const std::optional<Level> next = deepening_->next();
  if (!next) return {Verdict::Unsolvable};
  lower_bound_ = std::max(next->bound, next->depth + 1);  // What waits has failed the goal test.
  return {};
}

// Tracing is quickest when the last iteration is complete. But on a roomy tray, where moves can be
// made in any order, that iteration may dwarf all others. Once it does it is broken off, if there
// is an estimate to guide the trace instead.
Outcome Guided::finish() {
  lower_bound_ = finds_.depth();
  const Work patience =
      start_estimate_ > 0 ? 3 * work_before_iteration_ + (1 << 12) : unlimited_work;
  if (!deepening_->is_between_iterations() && deepening_->work() < patience)
    deepening_->deepen(patience);
  const bool has_all_finds = deepening_->is_between_iterations();
  deepening_.reset();  // The trace may need its memory.

  Trace trace(problem_, engine_.searchers().make_expander(), finds_.depth(), resources_);
  if (has_all_finds) {
    trace.mark(finds_.take_keys(), finds_.depth(), Trace::Toward::Start, archive_);
  } else {
    resources_.counters.count(Event::BrokeOffIteration);
  }
  return {Verdict::Solved, trace.walk(start_estimate_)};
}

}  // namespace sliding_block
