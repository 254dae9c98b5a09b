#include "search/exact/bidirectional.h"

#include <algorithm>
#include <utility>

#include "search/model/arrangements.h"

namespace sliding_block {
namespace {

bool is_breadth_first(const Heuristic& heuristic) { return heuristic.largest_delta_f() == 1; }

}  // namespace

BidirectionalSearch::Side::Side(BidirectionalSearch& owner, const Heuristic& heuristic,
                                const GeneratorFactory& factory)
    : search(owner),
      engine(owner.problem_, heuristic, factory, owner.resources_),
      closed_list(owner.resources_) {}

// The other side cannot have forgotten a position of a shortest solution. Its f there would be so
// far below that side's bound that the search would have ended already.
bool BidirectionalSearch::Side::test(KeySpan positions, Cost cost) {
  if (!is_breadth_first(engine.heuristic()))
    search.resources_.counters.other_work +=
        positions.size() * search.resources_.tuning.bidirectional.entries_per_balanced_state;
  const bool is_forward = this == &search.forward_;
  const Side& other = is_forward ? search.backward_ : search.forward_;
  other.deepening->table().for_each_known(positions, [&](Key position, MoveCount other_f) {
    const MoveCount length = cost.f + other_f - search.sum_of_heuristics_;
    search.meet(position, length, is_forward ? cost.g : length - cost.g);
  });
  return false;
}

bool BidirectionalSearch::Side::must_store(Cost cost) const {
  return cost.f <= bound || !search.is_in_last_iteration();
}

BidirectionalSearch::BidirectionalSearch(const Problem& problem, const Heuristic& forward,
                                         const Heuristic& backward, MarkedPositions* marks,
                                         const GeneratorFactory& factory,
                                         const Resources& resources)
    : problem_(problem),
      copy_of_marks_(marks),
      resources_(resources),
      sum_of_heuristics_(forward.of(problem.start())),
      lower_bound_(shortest_unmet(sum_of_heuristics_, sum_of_heuristics_, forward)),
      forward_(*this, forward, factory),
      backward_(*this, backward, factory) {
  constexpr std::size_t between_checks = 1024;
  Keys goal_states = backward_.engine.no_keys();
  for_each_goal_state(problem, SIZE_MAX, [&](const Arrangement& goal_state) {
    if (goal_states.size() % between_checks == 0) resources.clock.check();
    backward_.engine.generator().append_key(goal_state, KeyForm::Canonical, goal_states);
  });
  // With a heuristic, move pruning could put off a position until the iteration of its own f, and
  // the other side would not find it in time.
  const Deepening::Rules rules{.pruning = is_breadth_first(forward) ? Pruning::On : Pruning::Off};
  const auto begin = [&](Side& side, Keys roots) {
    side.deepening.emplace(std::move(roots), sum_of_heuristics_, rules, side.engine.searchers(),
                           side, side.closed_list, resources);
  };
  begin(forward_, forward_.engine.start());
  begin(backward_, std::move(goal_states));
}

Turn BidirectionalSearch::take_turn(Effort effort) {
  resources_.counters.method = MethodId::Bidirectional;
  const Heuristic& heuristic = forward_.engine.heuristic();
  resources_.counters.heuristic = heuristic.id();
  if (backward_.deepening->next()) {
    Side& side = choose_side();
    side.bound = side.deepening->next()->f;
    side.deepening->deepen(effort);
    if (!side.deepening->is_between_iterations()) return Status::InProgress;
  }
  const std::optional<Cost> ahead = forward_.deepening->next();
  const std::optional<Cost> behind = backward_.deepening->next();
  if (!ahead || !behind) return meetings_.empty() ? Status::Unsolvable : reconstruct();

  const MoveCount unmet = shortest_unmet(ahead->f, behind->f, heuristic);
  if (shortest_ < unmet) return reconstruct();
  lower_bound_ = unmet;
  return Status::InProgress;
}

// Every shorter solution has been met, if the sides' next iterations have these bounds. Sides that
// are breadth first have also generated all positions of those iterations, which gains a move.
MoveCount BidirectionalSearch::shortest_unmet(MoveCount ahead, MoveCount behind,
                                              const Heuristic& heuristic) const {
  return ahead + behind - sum_of_heuristics_ + (is_breadth_first(heuristic) ? 1 : 0);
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

void BidirectionalSearch::meet(Key position, MoveCount length, MoveCount depth) {
  if (length > shortest_) return;
  const std::lock_guard lock(mutex_);
  if (length < shortest_) {
    shortest_ = length;
    meetings_.clear();
  }
  if (length == shortest_)
    meetings_.try_emplace(depth, position.size(), resources_.budget)
        .first->second.push_back(position);
}

Turn BidirectionalSearch::reconstruct() {
  resources_.counters.count(meetings_.size() > 1 ? Event::MetAtSeveralDepths
                                                 : Event::MetInTheMiddle);
  forward_.deepening.reset();  // The reconstruction may need their memory.
  backward_.deepening.reset();
  lower_bound_ = shortest_;
  Marks marks{forward_.engine, shortest_, resources_};
  marks.trace(meetings_, Marks::Toward::Start, forward_.closed_list);
  marks.trace(meetings_, Marks::Toward::Goal, backward_.closed_list);
  return Turn::solved(walk_along(marks, copy_of_marks_));
}

}  // namespace sliding_block
