#include "search/exact/fringe_search.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

// If an earlier search has found the fewest moves, it was slow to reconstruct, as on a roomy tray.
FringeSearch::FringeSearch(const Problem& problem, const Heuristic& heuristic, const Brief& brief,
                           const GeneratorFactory& factory, const Resources& resources)
    : resources_(resources),
      engine_(problem, heuristic, factory, resources),
      copy_of_marks_(brief.marks),
      lower_bound_(brief.fewest.value_or(std::max(engine_.start_h(), 1))),
      fewest_(brief.fewest),
      is_roomy_(brief.fewest.has_value()),
      found_(engine_.generator(), resources.budget),
      closed_list_(resources),
      deepening_(std::in_place, engine_.start(), engine_.start_h(),
                 brief.fewest.value_or(brief.maximum), engine_.searchers(), found_, closed_list_,
                 resources) {}

Turn FringeSearch::take_turn(Effort effort) {
  resources_.counters.method = MethodId::FringeSearch;
  resources_.counters.heuristic = engine_.heuristic().id();
  if (std::exchange(may_dive_, false)) {
    if (std::optional<std::vector<Move>> moves = dive(engine_, resources_))
      return Turn::solved(std::move(*moves));
  }
  return fewest_ ? reconstruct(effort) : look_for_fewest(effort);
}

Turn FringeSearch::look_for_fewest(Effort effort) {
  before_fewest_ += deepening_->deepen(effort);
  if (found_.any()) {
    fewest_ = lower_bound_ = found_.depth();
    // On a roomy tray the iterations grow so fast that most of the states are still open.
    is_roomy_ = 100 * deepening_->open_list().size() >=
                resources_.tuning.reconstruction.percent_open_if_roomy * before_fewest_;
    return reconstruct(effort);
  }
  const std::optional<Cost> next = deepening_->next();
  if (!next) {
    resources_.counters.count(Event::ExhaustedPositions);
    return Status::Unsolvable;
  }
  // Every open position has failed the goal test, and so needs at least one more move.
  lower_bound_ = std::max(next->f, next->g + 1);
  return Status::InProgress;
}

// There are two ways to the canonical solution. The walk with marks meets almost no dead ends, but
// needs the last iteration to be complete. On a roomy tray, where moves can be made in any order,
// that iteration can be far larger than all others together. But solutions are then many, and a
// walk without marks need only refute the moves before the canonical ones. Both ways get a part of
// each turn, and the one that seems to suit the tray goes first and gets most.
Turn FringeSearch::reconstruct(Effort effort) {
  const Effort small_part = 1 + effort / resources_.tuning.reconstruction.lead;
  if (!is_roomy_ && go_on_with_last_iteration(effort)) return walk_with_marks();
  Turn turn = walk_without_marks(is_roomy_ || !deepening_ ? effort : small_part);
  if (turn.is_decided()) return turn;
  if (is_roomy_ && go_on_with_last_iteration(small_part)) return walk_with_marks();
  return Status::InProgress;
}

// Returns whether that iteration is complete. If memory is short, and it has already cost more than
// all the others, it is given up.
bool FringeSearch::go_on_with_last_iteration(Effort effort) {
  if (since_fewest_ > before_fewest_ && resources_.budget.is_low()) deepening_.reset();
  if (!deepening_) return false;
  const auto is_complete = [&] { return found_.any() && deepening_->is_between_iterations(); };
  if (!is_complete()) since_fewest_ += deepening_->deepen(effort);
  return is_complete();
}

Turn FringeSearch::walk_with_marks() {
  walk_.reset();  // The marks may need their memory.
  deepening_.reset();
  Marks marks{engine_, *fewest_, resources_};
  marks.trace(found_.keys(), *fewest_, Marks::Toward::Start, closed_list_);
  return Turn::solved(walk_along(marks, copy_of_marks_));
}

Turn FringeSearch::walk_without_marks(Effort effort) {
  if (!walk_) walk_.emplace(engine_, *fewest_, nullptr, resources_);
  // A walk whose table is far too small takes exponential time. If there is no iteration left to
  // overtake it, it gives up once it has repeated thousands of times what the memory could hold.
  constexpr StateCount most_repeats_per_byte = 16;
  if (!deepening_ && walk_->repeats() / most_repeats_per_byte > resources_.budget.limit().count)
    resources_.budget.give_up();
  std::optional<std::vector<Move>> solution = walk_->go_on(effort);
  if (!solution) return Status::InProgress;
  resources_.counters.count(Event::BrokeOffIteration);
  return Turn::solved(std::move(*solution));
}

std::vector<Arrangement> FringeSearch::sample(std::size_t count) {
  Keys keys = engine_.no_keys();
  if (walk_) {
    walk_->sample(count, keys);
  } else {
    deepening_->open_list().sample(count, keys);
  }
  return engine_.decode(keys.empty() ? engine_.start() : std::move(keys));
}

}  // namespace sliding_block
