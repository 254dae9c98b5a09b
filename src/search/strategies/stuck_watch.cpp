#include "search/strategies/stuck_watch.h"

#include <array>
#include <utility>

#include "search/model/reasons.h"
#include "search/patterns/pattern_builder.h"
#include "search/patterns/pattern_library.h"

namespace sliding_block {

StuckWatch::StuckWatch(const Problem& problem, std::unique_ptr<Strategy> search,
                       BuildEffort effort_per_state, const Resources& resources)
    : problem_(problem),
      search_(std::move(search)),
      effort_per_state_(effort_per_state),
      resources_(resources),
      next_look_(PiecesAlone::suits(problem) ? 1 << 18 : UINT64_MAX) {}

Outcome StuckWatch::advance() {
  if (earned_ < next_look_) {
    const StateCount before = resources_.counters.states;
    Outcome outcome = search_->advance();
    earned_ += effort_per_state_ * (resources_.counters.states - before);
    return outcome;
  }
  next_look_ = 4 * earned_;
  const PiecesAlone abstraction(problem_, resources_);
  PatternLibrary library(problem_, abstraction, resources_);
  library.choose(earned_, {.fresh = 1, .in_all = 1}, std::array{problem_.start()});
  const std::optional<Group> stuck = library.stuck_group();
  return stuck ? Outcome{Verdict::Unsolvable, {}, stuck_together(problem_, *stuck)} : Outcome{};
}

}  // namespace sliding_block
