#include "search/disk/external_a_star.h"

#include <algorithm>
#include <string>
#include <utility>

#include "search/exact/canonical_walk.h"
#include "system/limit_reached.h"

namespace sliding_block {

ExternalAStar::ExternalAStar(const Problem& problem, Ladder ladder, MoveCount maximum,
                             SavedState& state, const Resources& resources)
    : problem_(problem),
      ladder_(std::move(ladder)),
      maximum_(maximum),
      state_(state),
      resources_(resources),
      factory_(problem, resources, state.key_capacity) {
  state.checkpoint.require(state.ladder || !state.checkpoint.has_records(), "schedule");
  if (state.ladder) restore_ladder();
}

// The saved positions are of no use with another heuristic. If this run has too little memory for
// theirs, it may start again, unless that would throw much work away.
void ExternalAStar::restore_ladder() {
  try {
    ladder_.restore(*state_.ladder);
  } catch (const LimitReached& limit) {
    if (limit.shortage() != Shortage::Memory) throw;
    if (state_.effort > resources_.tuning.disk.most_effort_to_discard)
      throw LimitReached(
          limit.what() + std::string(" while building the checkpoint's databases again"),
          Shortage::Memory);
    state_.effort = 0;
    state_.checkpoint.start_again("this run has too little memory for their pattern databases");
  }
}

void ExternalAStar::start() {
  in_use_ = ladder_.top();
  layers_.emplace(engine_.emplace(problem_, *in_use_, factory_, resources_), state_, maximum_,
                  DiskLayers::Purpose::Search, resources_);
}

Turn ExternalAStar::take_turn(Effort /*effort*/) {
  resources_.counters.method = MethodId::ExternalAStar;
  Turn turn =
      factory_.with_keys_that_fit([&] { return search_or_climb(); }, [&] { layers_.reset(); });
  if (turn.is_decided()) return turn;
  if (const std::optional<Cost> next = layers_->next())
    lower_bound_ = std::max(lower_bound_, next->f);
  state_.bound = std::max(state_.bound.value_or(0), lower_bound_);
  state_.ladder = ladder_.state();
  state_.save();
  return turn;
}

Turn ExternalAStar::search_or_climb() {
  if (!layers_) start();
  if (!layers_->next()) return layers_->frontier().fewest ? reconstruct() : Status::Unsolvable;
  if (ladder_.is_due(state_.effort) && !layers_->frontier().fewest) return climb();
  const Effort before = resources_.counters.effort();
  layers_->advance();
  state_.effort += resources_.counters.effort() - before;
  return Status::InProgress;
}

// The sizes of the iterations are the history of the search, that of earlier runs included.
Turn ExternalAStar::climb() {
  EffortHistory history(engine_->start_h(), resources_.budget);
  for (const PositionCount closed : layers_->frontier().sizes)
    history.add(closed, std::min(history.lower_bound() + 1, layers_->next()->f));
  const Climb climb =
      ladder_.climb(state_.effort, layers_->sample(resources_.tuning.databases.samples), &history);
  if (climb == Climb::Deadlock) return Turn::unsolvable(ladder_.deadlock());
  if (climb == Climb::Rose) {
    layers_.reset();
    state_.checkpoint.start_again("a stronger heuristic will save more work than they hold");
    start();
  }
  return Status::InProgress;
}

Turn ExternalAStar::reconstruct() {
  lower_bound_ = *layers_->frontier().fewest;
  Marks marks{*engine_, lower_bound_, resources_};
  marks.trace(layers_->solved(), lower_bound_, Marks::Toward::Start, *layers_);
  return Turn::solved(walk_along(marks));
}

}  // namespace sliding_block
