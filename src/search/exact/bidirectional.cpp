#include "search/exact/bidirectional.h"

#include <utility>

#include "search/model/arrangements.h"
#include "system/invariant.h"

namespace sliding_block {

BidirectionalSearch::Side::Side(BidirectionalSearch& owner, const GeneratorFactory& factory)
    : search(owner),
      engine(owner.problem_, owner.zero_, factory, owner.resources_),
      closed_list(owner.resources_) {}

// The other side has forgotten its older positions, but the sides can meet only in its newest.
bool BidirectionalSearch::Side::test(KeySpan positions, Cost cost) {
  const bool is_forward = this == &search.forward_;
  const Side& other = is_forward ? search.backward_ : search.forward_;
  other.deepening->table().for_each_known(positions, [&](Key position, MoveCount other_depth) {
    is_forward ? search.meet(position, cost.g, other_depth)
               : search.meet(position, other_depth, cost.g);
  });
  return false;
}

BidirectionalSearch::BidirectionalSearch(const Problem& problem, MarkedPositions* marks,
                                         const GeneratorFactory& factory,
                                         const Resources& resources)
    : problem_(problem),
      copy_of_marks_(marks),
      resources_(resources),
      forward_(*this, factory),
      backward_(*this, factory),
      meetings_(forward_.engine.no_keys()) {
  constexpr std::size_t between_checks = 1024;
  Keys goal_states = backward_.engine.no_keys();
  for_each_goal_state(problem, SIZE_MAX, [&](const Arrangement& goal_state) {
    if (goal_states.size() % between_checks == 0) resources.clock.check();
    backward_.engine.generator().append_key(goal_state, KeyForm::Canonical, goal_states);
  });
  const auto begin = [&](Side& side, Keys roots) {
    side.deepening.emplace(std::move(roots), 0, no_maximum, side.engine.searchers(), side,
                           side.closed_list, resources);
  };
  begin(forward_, forward_.engine.start());
  begin(backward_, std::move(goal_states));
}

Turn BidirectionalSearch::take_turn(Effort effort) {
  resources_.counters.method = MethodId::Bidirectional;
  resources_.counters.heuristic = zero_.id();
  if (backward_.deepening->next()) {
    Side& side = choose_side();
    side.bound = side.deepening->next()->g;
    side.deepening->deepen(effort);
    if (!side.deepening->is_between_iterations()) return Status::InProgress;
  }
  if (have_met_) return reconstruct();
  const std::optional<Cost> ahead = forward_.deepening->next();
  const std::optional<Cost> behind = backward_.deepening->next();
  if (!ahead || !behind) return Status::Unsolvable;
  lower_bound_ = ahead->g + behind->g + 1;
  return Status::InProgress;
}

// An iteration that has been begun is finished first, since the other side looks into its table.
BidirectionalSearch::Side& BidirectionalSearch::choose_side() {
  for (Side* side : {&forward_, &backward_}) {
    if (!side->deepening->is_between_iterations()) return *side;
  }
  return forward_.deepening->open_list().size() <= backward_.deepening->open_list().size()
             ? forward_
             : backward_;
}

void BidirectionalSearch::meet(Key position, MoveCount from_start, MoveCount from_goal) {
  INVARIANT(from_start + from_goal == lower_bound_);
  const std::lock_guard lock(mutex_);
  meetings_.push_back(position);
  meeting_depth_ = from_start;
  have_met_ = true;
}

Turn BidirectionalSearch::reconstruct() {
  resources_.counters.count(Event::MetInTheMiddle);
  forward_.deepening.reset();  // The reconstruction may need their memory.
  backward_.deepening.reset();
  Marks marks{forward_.engine, lower_bound_, resources_};
  marks.trace(meetings_, meeting_depth_, Marks::Toward::Start, forward_.closed_list);
  marks.trace(meetings_, meeting_depth_, Marks::Toward::Goal, backward_.closed_list);
  return Turn::solved(walk_along(marks, copy_of_marks_));
}

}  // namespace sliding_block
