#include "search/any/subgoals.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "core/position.h"
#include "search/any/width_search.h"
#include "search/heuristics/distances.h"

namespace sliding_block {
namespace {

// The weight for a subgoal, where speed matters more than length.
constexpr double subgoal_weight = 24;

// Orders the goals so that filling one leaves room for the rest. The first is the farthest from the
// last cell, in reading order, that no goal covers. Goals with a choice of places come last, and
// take what is left.
std::vector<Goal> in_filling_order(const Problem& problem) {
  const Grid<bool> taken = problem.taken_by_goals();
  Cell last_free_cell;
  for_each_cell(taken.size(),
                [&](Cell cell) { last_free_cell = taken[cell] ? last_free_cell : cell; });
  const auto remoteness = [&](const Goal& goal) {
    const Offset gap = goal.places.front() - last_free_cell;
    const int rows = std::abs(gap.rows);
    const int columns = std::abs(gap.columns);
    return std::tuple(!goal.has_choice(), std::max(rows, columns), rows - columns);
  };
  std::vector<Goal> goals = problem.puzzle.goals;
  std::stable_sort(goals.begin(), goals.end(),
                   [&](const Goal& a, const Goal& b) { return remoteness(a) > remoteness(b); });
  return goals;
}

}  // namespace

bool Subgoals::suits(const Problem& problem, const Tuning::Any& tuning) {
  const auto has_many_alike = [&](const Kind& kind) {
    const auto is_alike = [&](const Kind& other) { return &other.shape() == &kind.shape(); };
    return std::count_if(problem.kinds.begin(), problem.kinds.end(), is_alike) >=
           tuning.least_alike_for_subgoals;
  };
  return problem.puzzle.goals.size() > 1 && problem.puzzle.goals.front().piece &&
         std::any_of(problem.kinds.begin(), problem.kinds.end(), has_many_alike);
}

Turn Subgoals::take_turn(Effort effort) {
  if (goals_.empty()) {
    goals_ = in_filling_order(incumbent_.problem());
    subproblem_ = incumbent_.problem().puzzle;
    subproblem_.goals = {goals_.front()};
  }
  for (;; subproblem_.goals.push_back(goals_[subproblem_.goals.size()])) {
    Turn part = solve_subproblem(effort);
    if (part.status != Status::Solved) return part;
    for (const PlayedMove& step : replay(subproblem_, Metric::Step, part.moves)) {
      subproblem_.pieces[index_of(step.piece)].anchor = step.move.to;
      steps_.push_back(step.move);
    }
    if (subproblem_.goals.size() == goals_.size()) break;
  }
  incumbent_.offer_steps(steps_, Event::SolvedBySubgoals);
  return Status::GaveUp;  // It would only find the same solution again.
}

Turn Subgoals::solve_subproblem(Effort effort) const {
  const Problem problem(subproblem_, Metric::Step);
  if (problem.starts_solved()) return Status::Solved;
  const DistanceHeuristic distances(problem, resources_);
  if (distances.stranded_goal()) return Status::Unsolvable;
  return WidthSearch(problem, distances, {.weight = subgoal_weight, .prunes = false}, resources_)
      .take_turn(effort);
}

}  // namespace sliding_block
