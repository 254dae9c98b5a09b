#include "search/regression/contest.h"

#include "system/limit_reached.h"

namespace sliding_block {

Turn Contest::take_turn(Effort effort) {
  const Effort due = due_to_regression();
  if (due > 0) return run_backward(std::min(effort, due));
  if (!forward_.method) resources_.budget.give_up();
  return run_forward(regression_leads() ? 1 + effort / lead_of_regression() : effort);
}

// Of two that have proved the same, the one leads that did so with less effort.
bool Contest::regression_leads() const {
  const MoveCount bound = forward_.bound();
  if (!backward_.method || backward_.bound() != bound)
    return backward_.method && backward_.bound() > bound;
  return backward_.history.effort_to_prove(bound) < forward_.history.effort_to_prove(bound);
}

// Idle moves make the forward search grow fast from one bound to the next.
bool Contest::forward_is_steep() const {
  constexpr MoveCount few_moves = 2;
  const Effort earlier = forward_states_.effort_to_prove(forward_.bound() - few_moves);
  return forward_states_.effort() >= resources_.tuning.regression.least_growth * earlier;
}

// A forward search that is only a little behind may catch up with its next heuristic. It is never
// starved, since it alone can prove that there is no solution.
Effort Contest::lead_of_regression() const {
  const auto gap = static_cast<Effort>(backward_.bound() - forward_.bound());
  return std::clamp<Effort>((gap * gap + 1) / 2, 1, resources_.tuning.regression.lead);
}

Effort Contest::due_to_regression() const {
  const Tuning::Regression& tuning = resources_.tuning.regression;
  const Effort forward = forward_.history.effort();
  if (!forward_.method)
    return regression_leads() ? endless
                              : last_chance_ - std::min(last_chance_, backward_.history.effort());
  if (forward < next_try_) return 0;
  const Effort if_behind = forward_is_steep() ? 1 + forward / tuning.lead : 0;
  const Effort share = regression_leads() ? forward * lead_of_regression() : if_behind;
  return share - std::min(share, backward_.history.effort());
}

// If it runs out of memory, the regression may go on alone, provided that it soon takes the lead.
Turn Contest::run_forward(Effort effort) {
  try {
    const StateCount before = resources_.counters.states;
    Turn turn = run(forward_, effort);
    forward_states_.add(resources_.counters.states - before, forward_.bound());
    return turn;
  } catch (const LimitReached& limit) {
    if (limit.shortage() != Shortage::Memory || (!regression_leads() && !forward_is_steep())) throw;
    constexpr Effort least_chance = 1 << 22;
    last_chance_ = backward_.history.effort() + std::max(forward_.history.effort(), least_chance);
    forward_.method.reset();
    return Status::InProgress;
  }
}

// It leaves if it reaches a limit, or if it is behind once memory is short. If one state was too
// much work for so small a search, it comes back when the search has grown.
Turn Contest::run_backward(Effort effort) {
  constexpr Effort growth = 4;
  Effort next_try = endless;
  try {
    if (!backward_.method) backward_.method = std::make_unique<Regression>(problem_, resources_);
    Turn turn = run(backward_, effort);
    const bool is_a_burden = forward_.method && !regression_leads() && resources_.budget.is_low();
    if (turn.is_decided() || (turn.status == Status::InProgress && !is_a_burden)) return turn;
  } catch (const LimitReached& limit) {
    resources_.clock.check();
    if (limit.shortage() == Shortage::Other) next_try = growth * forward_.history.effort();
  }
  if (!forward_.method) resources_.budget.give_up();
  backward_.method.reset();
  next_try_ = next_try;
  return Status::InProgress;
}

Turn Contest::run(Contestant& contestant, Effort effort) {
  const Effort before = resources_.counters.effort();
  Turn turn = contestant.method->take_turn(effort);
  contestant.history.add(1 + resources_.counters.effort() - before,
                         contestant.method->lower_bound());
  return turn;
}

}  // namespace sliding_block
