#include "search/census/sweep.h"

#include <string>
#include <utility>

#include "puzzle/names.h"

namespace sliding_block {

SweepsInMemory::SweepsInMemory(Engine& engine, Keys roots, GoalTest goal_test,
                               const Resources& resources)
    : engine_(engine),
      goal_test_(goal_test),
      resources_(resources),
      roots_(std::move(roots)),
      no_closed_list_(resources, ClosedList::no_depth),
      last_layer_(engine.no_keys()),
      solved_(engine.no_keys()) {
  begin(no_closed_list_);
}

void SweepsInMemory::begin(ClosedList& closed_list) {
  deepening_.reset();
  deepening_.emplace(Keys(roots_, resources_.budget), 0, no_maximum, engine_.searchers(),
                     static_cast<Target&>(*this), closed_list, resources_);
  visited_ = 0;
  sizes_.clear();
  test(roots_, {});
  end_layer();
}

bool SweepsInMemory::test(KeySpan positions, Cost cost) {
  visited_ += positions.size();
  Keys found = engine_.no_keys();
  if (goal_test_ == GoalTest::Applied) engine_.generator().select_solved(positions, found);
  if (found.empty()) return false;
  const std::lock_guard lock(mutex_);
  solved_.append(found);
  if (!fewest_) fewest_ = cost.g;
  return false;
}

// The table of a sweep that has ended is freed, since the next step may need its memory.
bool SweepsInMemory::advance() {
  if (!deepening_) return false;
  deepening_->deepen(next_turn(resources_));
  if (!deepening_->next()) {
    deepening_.reset();
    goal_test_ = GoalTest::Skipped;
  } else if (deepening_->is_between_iterations()) {
    end_layer();
  }
  return true;
}

// A layer turns out to be the last only after its positions have been expanded and discarded. So a
// copy of each layer is kept, if the layer is small.
void SweepsInMemory::end_layer() {
  sizes_.push_back(deepening_->open_list().size());
  last_layer_.clear();
  if (sizes_.back() <= resources_.tuning.census.most_kept_of_layer) copy_open_list();
}

void SweepsInMemory::copy_open_list() {
  last_layer_.reserve(deepening_->open_list().size());
  deepening_->open_list().sample(SIZE_MAX, last_layer_);
}

void SweepsInMemory::turn_back(MoveCount deepest_closed) {
  has_turned_back_ = true;
  roots_ = std::exchange(solved_, engine_.no_keys());
  begin(closed_list_.emplace(resources_, deepest_closed));
}

// If that layer was too large to keep, its depth is now known, so another sweep can stop there.
void SweepsInMemory::for_last_layer(const std::function<void(KeySpan)>& visit) {
  if (last_layer_.empty() && !deepening_) {
    const MoveCount last = depth();
    begin(no_closed_list_);
    while (depth() < last) advance();
  }
  if (last_layer_.empty()) copy_open_list();
  deepening_.reset();
  visit(last_layer_);
}

RatedStart pick_start(Sweeps& sweeps, MoveCount wanted, Seed seed, Engine& engine, ProgressLog& log,
                      const Resources& resources) {
  const std::string achieved = log.achievement();
  for (MoveCount logged = sweeps.depth(); sweeps.depth() < wanted && sweeps.advance();) {
    if (std::exchange(logged, sweeps.depth()) == sweeps.depth()) continue;
    log.reach(logged);
    log.achieve(achieved + ", and found some that take " + counted(logged, "move"));
  }
  RandomPick pick(engine.problem(), seed, engine.generator(), resources);
  sweeps.for_last_layer([&](KeySpan positions) { pick.offer(positions); });
  return {pick.as_start(), sweeps.depth()};
}

}  // namespace sliding_block
