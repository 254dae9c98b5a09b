#include "search/exact/fringe_search.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

FringeSearch::FringeSearch(const Problem& problem, const Heuristic& heuristic, const Terms& terms,
                           GeneratorFactory& factory, const Resources& resources)
    : problem_(problem),
      resources_(resources),
      engine_(problem, heuristic, factory, resources),
      start_h_(heuristic.of(problem.start())),
      lower_bound_(terms.fewest.value_or(std::max(start_h_, 1))),
      expansion_(terms.expansion),
      fewest_(terms.fewest),
      found_(engine_.is_solved(), engine_.key_width(), resources.budget),
      closed_list_(resources) {
  if (resources.checkpoint != nullptr) {
    on_disk_.emplace(engine_, start_h_, terms.maximum, DiskDeepening::Purpose::Search, resources);
    raise_bound_from_disk();
    return;
  }
  deepening_.emplace(engine_.canonical_start(), start_h_,
                     Deepening::Rules{terms.fewest.value_or(terms.maximum), terms.expansion},
                     engine_.searchers(), found_, closed_list_, resources);
}

Outcome FringeSearch::take_turn(Effort /*size*/) {
  resources_.counters.heuristic = engine_.searchers().heuristic().id();
  if (on_disk_) return take_turn_on_disk();
  if (fewest_) return reconstruct();
  deepening_->deepen(deepening_->next_quota());
  if (found_.any()) {
    fewest_ = lower_bound_ = found_.depth();
    found_at_ = deepening_->children_made();
    return reconstruct();
  }

  const std::optional<Cost> next = deepening_->next();
  if (!next) {
    resources_.counters.count(Event::ExhaustedPositions);
    return {Verdict::Unsolvable};
  }
  // Every open position has failed the goal test, and so needs at least one more move.
  lower_bound_ = std::max(next->due(), next->g + 1);
  return {};
}

// The goal test comes only with a bucket's turn, and the last iteration is always completed.
Outcome FringeSearch::take_turn_on_disk() {
  const bool has_ended = !on_disk_->next();
  if (!has_ended) on_disk_->deepen();
  raise_bound_from_disk();
  fewest_ = on_disk_->fewest();
  if (!has_ended) return {};
  if (!fewest_) return {Verdict::Unsolvable};
  lower_bound_ = *fewest_;
  KeysByDepth goals;
  goals.emplace(*fewest_, on_disk_->solved());
  return {Verdict::Solved, walk_with_marks(goals, *on_disk_)};
}

void FringeSearch::raise_bound_from_disk() {
  if (const std::optional<Cost> next = on_disk_->next())
    lower_bound_ = std::max(lower_bound_, next->f);
}

EffortHistory FringeSearch::history_on_disk() const {
  EffortHistory history(start_h_, 0, resources_.budget);
  for (const PositionCount closed : on_disk_->sizes())
    history.add(closed, std::min(history.lower_bound() + 1, lower_bound_));
  return history;
}

// There are two ways to the canonical solution. The walk with marks meets almost no dead ends, but
// needs the last iteration to be complete. On a roomy tray, where moves can be made in any order,
// that iteration can be far larger than all others together. But solutions are then many, and a
// walk that is guided by the heuristic alone need only refute the moves before the canonical ones.
// So each call gives a turn to both, until memory is too short for both.
Outcome FringeSearch::reconstruct() {
  const auto has_marks = [&] {
    return deepening_ && found_.any() && deepening_->is_between_iterations();
  };
  if (deepening_ && !has_marks()) {
    const ChildCount made = deepening_->children_made();
    const bool is_doubtful = expansion_ == Expansion::Partial || made > 2 * found_at_;
    if (is_doubtful && resources_.budget.is_low()) {
      deepening_.reset();
    } else if (const ChildCount quota = quota_of_last_iteration(); quota > made) {
      deepening_->deepen(quota);
    }
  }
  if (!has_marks()) return walk_without_marks();
  return {Verdict::Solved, walk_with_marks(found_.take(), closed_list_)};
}

// Partial expansion is a sign of a roomy tray. The iteration then goes on only so far as the walk
// shows that it is wasting its work.
ChildCount FringeSearch::quota_of_last_iteration() const {
  const Tuning::Reconstruction& tuning = resources_.tuning.reconstruction;
  if (start_h_ == 0) return unlimited_children;
  if (expansion_ == Expansion::Partial)
    return found_at_ + (unmarked_ ? tuning.children_per_repeat * unmarked_->repeats() : 0);
  const ChildCount made = deepening_->children_made();
  return made + (made - found_at_) / tuning.later_children_divisor +
         found_at_ / tuning.earlier_children_divisor + tuning.shortest_turn;
}

std::vector<Move> FringeSearch::walk_with_marks(const KeysByDepth& goals, ClosedPositions& closed) {
  unmarked_.reset();  // The reconstruction may need their memory.
  deepening_.reset();
  resources_.counters.count(Event::WalkedWithMarks);
  Reconstruction marked = make_reconstruction();
  marked.mark(goals, Reconstruction::Toward::Start, closed);
  return *marked.walk();
}

// Where the iteration leads, the walk gets about as long as that has gone on since the first goal.
Outcome FringeSearch::walk_without_marks() {
  const Tuning::Reconstruction& tuning = resources_.tuning.reconstruction;
  if (!unmarked_) unmarked_.emplace(make_reconstruction());
  // A walk whose table is far too small takes exponential time. If there is no iteration left to
  // overtake it, it gives up once it has repeated thousands of times what the memory could hold.
  constexpr StateCount most_repeats_per_byte = 16;
  if (!deepening_ && unmarked_->repeats() / most_repeats_per_byte > resources_.budget.limit().count)
    resources_.budget.give_up();
  ChildCount quota = quota_after(unmarked_->children_made(), resources_.tuning.iterations);
  if (deepening_ && expansion_ == Expansion::Full) {
    quota = std::min(found_at_, tuning.moves_per_step * *fewest_) +
            (deepening_->children_made() - found_at_) /
                (fits_bit_generator(problem_) ? tuning.walk_slowdown : 1);
  }
  std::optional<std::vector<Move>> moves = unmarked_->walk(quota);
  if (!moves) return {};
  resources_.counters.count(Event::BrokeOffIteration);
  return {Verdict::Solved, std::move(*moves)};
}

Reconstruction FringeSearch::make_reconstruction() {
  return {problem_, engine_.searchers(), start_h_, *fewest_, resources_};
}

std::vector<Arrangement> FringeSearch::sample(std::size_t count) {
  Keys keys(engine_.key_width(), resources_.budget);
  if (on_disk_) {
    on_disk_->sample(count, keys);
  } else if (unmarked_) {
    unmarked_->sample(count, keys);
  } else {
    deepening_->open_list().sample(count, keys);
  }
  if (keys.empty()) return {problem_.start()};
  return arrangements_of(keys, engine_.generator(), problem_, resources_.budget);
}

}  // namespace sliding_block
