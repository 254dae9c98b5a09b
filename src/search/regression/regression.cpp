#include "search/regression/regression.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/position.h"

namespace sliding_block {
namespace {

constexpr double most_goal_states = 256;
// Longer solutions belong to crowded trays, on which no move is idle.
constexpr MoveCount longest_regression = 64;

// Appends each way of meeting the goals from `goal` on with pieces that the state has not placed.
void place_goals(const Problem& problem, const Kinds& kinds, const Stands& stands, std::size_t goal,
                 const PartialState& state, std::vector<PartialState>& complete) {
  if (goal == problem.puzzle.goals.size()) return complete.push_back(state);
  for (int piece = 0; piece < stands.pieces(); ++piece) {
    if (state.is_placed(piece) || kinds.by_piece[piece] != kinds.by_goal[goal]) continue;
    for (const Cell place : problem.puzzle.goals[goal].places) {
      if (!problem.floor.contains(place)) continue;
      const auto anchor = static_cast<Anchor>(problem.floor.spot_of(place));
      if (!stands.can_reach(piece, anchor) || !state.admits(piece, anchor, stands)) continue;
      PartialState more = state;
      more.anchors[piece] = anchor;
      more.used |= stands.at(piece, anchor).cells;
      place_goals(problem, kinds, stands, goal + 1, more, complete);
    }
  }
}

// Of the pieces that are placed in every goal state, the one that has farthest to go.
std::optional<int> leader_of(const std::vector<PartialState>& goal_states, const Stands& stands) {
  std::optional<int> leader;
  MoveCount farthest = 0;
  for (int piece = 0; piece < stands.pieces() && !goal_states.empty(); ++piece) {
    MoveCount nearest = no_maximum;
    for (const PartialState& state : goal_states)
      nearest = std::min(
          nearest, state.is_placed(piece) ? stands.at(piece, state.anchors[piece]).distance : 0);
    if (nearest > farthest) std::tie(farthest, leader) = std::pair(nearest, piece);
  }
  return leader;
}

}  // namespace

bool Regression::suits(const Problem& problem) {
  const std::size_t pieces = problem.puzzle.pieces.size();
  if (problem.floor.spots() > most_spots_to_regress || pieces > most_pieces_to_regress)
    return false;
  double goal_states = 1;
  for (const Kind& kind : problem.kinds) {
    for (std::size_t goal = 0; goal < kind.goal_count(); ++goal)
      goal_states *= static_cast<double>((kind.pieces() - goal) * kind.places_of(goal).size());
  }
  return goal_states <= most_goal_states && 2 * problem.puzzle.goals.size() <= pieces;
}

Regression::Regression(const Problem& problem, const Resources& resources)
    : problem_(problem),
      resources_(resources),
      stands_(problem, resources.budget),
      goals_(stands_.pieces()),
      table_(resources.budget),
      open_(resources.budget) {
  place_goals(problem, Kinds(problem.puzzle), stands_, 0, {}, goal_states_);
  for (const PartialState& state : goal_states_) {
    for (int piece = 0; piece < stands_.pieces(); ++piece) {
      if (state.is_placed(piece)) goals_[piece].push_back(state.anchors[piece]);
    }
  }
  plan_routes(problem.metric == Metric::Step ? leader_of(goal_states_, stands_) : std::nullopt);
}

void Regression::plan_routes(std::optional<int> leader) {
  workers_.clear();
  routes_.emplace(stands_, goals_, leader, resources_);
  workers_.push_back({{stands_, *routes_, resources_}, Buffer<PartialState>(resources_.budget)});
}

Turn Regression::take_turn(Effort effort) {
  Counters& counters = resources_.counters;
  counters.method = MethodId::Regression;
  counters.heuristic = HeuristicId::Ways;
  if (bound_ > longest_regression) return Status::GaveUp;
  const Effort end = counters.effort() + std::min(effort, endless / 2);
  if (open_.empty()) begin_iteration();
  while (!open_.empty() && counters.effort() < end) run_round(end);
  if (!open_.empty()) return Status::InProgress;
  if (has_met_start_) return Turn::solved(canonical_solution());
  ++bound_;
  return Status::InProgress;
}

// On a large floor with few obstacles the routes can be too many, and the search does without.
void Regression::begin_iteration() {
  table_.clear();
  if (const std::optional<int> leader = routes_->leader()) {
    routes_->keep_only_empty_route();
    follow_routes(RouteId::Empty, stands_.start_of(*leader), {});
    if (routes_->size() <= resources_.tuning.regression.most_routes) return;
    resources_.counters.count(Event::DroppedRoutes);
    plan_routes(std::nullopt);
    table_.clear();
    open_.clear();
  }
  open_goal_states(RouteId::Empty, std::nullopt);
}

// Goes through the routes that continue this one to the anchor, as long as the relaxation allows
// them. `passed` has the route's own anchors, and all that are one step from any of them.
void Regression::follow_routes(RouteId route, Anchor anchor, CellSet passed) {
  if (routes_->size() > resources_.tuning.regression.most_routes) return;
  const int leader = *routes_->leader();
  const Stand& stand = stands_.at(leader, anchor);
  PartialState there;
  there.anchors[leader] = anchor;
  there.used = stand.cells;
  there.route = route;
  Relaxation& relaxation = workers_.front().predecessors.relaxation();
  const MoveCount left = routes_->steps_to_goal(anchor);
  const bool is_feasible = relaxation.consider(there, bound_ - left) && relaxation.is_feasible();
  relaxation.report_work();
  if (!is_feasible) return;
  if (left == 0) open_goal_states(route, anchor);

  const RouteId longer = routes_->extended(route, anchor);
  CellSet now_passed = passed;
  now_passed.set(anchor);
  for (const Anchor next : stand.after_step) {
    if (next != nowhere) now_passed.set(next);
  }
  for (const Anchor next : stand.after_step) {
    if (next != nowhere && !passed[next]) follow_routes(longer, next, now_passed);
  }
}

void Regression::open_goal_states(RouteId route, std::optional<Anchor> leader_at) {
  Relaxation& relaxation = workers_.front().predecessors.relaxation();
  for (PartialState state : goal_states_) {
    state.route = route;
    if (leader_at && state.anchors[*routes_->leader()] != leader_at) continue;
    if (relaxation.consider(state, bound_) && relaxation.is_feasible() && table_.enter(state))
      open_.push_back(state);
  }
  relaxation.report_work();
}

// The first thread to find nothing open ends the round. The others then put back what they have not
// searched, and the next round shares that out.
void Regression::run_round(Effort end) {
  const Effort alone = resources_.tuning.regression.effort_worth_sharing;
  const Effort now = resources_.counters.effort();
  round_is_ending_ = false;
  if (end < now + alone || open_.size() < 2 || resources_.threads.size() == 1)
    return search_open_states(workers_.front(), std::min(end, now + alone));
  resources_.counters.count(Event::SharedAmongThreads);
  while (workers_.size() < resources_.threads.size())
    workers_.push_back({{stands_, *routes_, resources_}, Buffer<PartialState>(resources_.budget)});
  resources_.threads.run([&](WorkerId id) { search_open_states(workers_[index_of(id)], end); });
}

void Regression::search_open_states(Worker& worker, Effort end) {
  std::unique_lock lock(mutex_);
  while (!open_.empty()) {
    const PartialState state = open_.back();
    open_.pop_back();
    lock.unlock();
    search(state, worker, end);
    lock.lock();
    if (round_is_ending_) break;
  }
  round_is_ending_ = true;
  open_.append(worker.stack);
  worker.stack.clear();
}

// The recursion. All predecessors are entered before any is searched, so that the table meets most
// states first by their fewest moves.
void Regression::search(const PartialState& state, Worker& worker, Effort end) {
  Relaxation& relaxation = worker.predecessors.relaxation();
  if (!relaxation.consider(state, bound_ - state.moves)) return;
  if (relaxation.is_start()) {
    has_met_start_ = true;
    return;
  }
  Buffer<PartialState>& stack = worker.stack;
  const std::size_t first = stack.size();
  worker.predecessors.list(state, stack);
  const std::size_t generated = stack.size() - first;
  const auto is_known = [&](const PartialState& earlier) { return !table_.enter(earlier); };
  stack.resize(std::remove_if(stack.begin() + first, stack.end(), is_known) - stack.begin());

  Counters& counters = resources_.counters;
  counters.states += stack.size() - first;
  counters.count_expansion(1, generated);
  relaxation.report_work();
  if (counters.effort() >= end) round_is_ending_ = true;

  while (stack.size() > first && !round_is_ending_) {
    const PartialState earlier = stack.back();
    stack.pop_back();
    search(earlier, worker, end);
  }
}

std::vector<Move> Regression::canonical_solution() const {
  resources_.counters.count(Event::SolvedByRegression);
  struct Stored {
    const PartialState* state;
  };
  std::vector<Buffer<Stored>> by_moves;
  while (std::ssize(by_moves) <= bound_) by_moves.emplace_back(resources_.budget);
  table_.for_each([&](const PartialState& state) { by_moves[state.moves].push_back({&state}); });

  const auto anchor_at = [&](Cell cell) {
    return static_cast<Anchor>(problem_.floor.spot_of(cell));
  };
  Position position(problem_.puzzle);
  std::vector<Move> solution;
  for (MoveCount left = bound_; left > 0; --left) {
    resources_.clock.check();
    const std::vector<Move> moves = position.moves(problem_.metric);
    auto smallest = moves.end();
    for (const Stored stored : by_moves[left - 1]) {
      const PartialState* const state = stored.state;
      PieceSet misfits = 0;
      for (int piece = 0; piece < stands_.pieces() && count_pieces(misfits) < 2; ++piece) {
        const Anchor anchor = anchor_at(position.anchor_of(static_cast<PieceId>(piece)));
        if (!state->admits(piece, anchor, stands_)) misfits |= only(piece);
      }
      if (count_pieces(misfits) != 1) continue;
      const int piece = lowest_cell(misfits);
      smallest = std::find_if(moves.begin(), smallest, [&](const Move& move) {
        return move.from == position.anchor_of(static_cast<PieceId>(piece)) &&
               state->admits(piece, anchor_at(move.to), stands_);
      });
    }
    if (smallest == moves.end())
      throw std::logic_error("no solution has the length that was proved");
    solution.push_back(*smallest);
    position.play(*smallest);
  }
  return solution;
}

}  // namespace sliding_block
