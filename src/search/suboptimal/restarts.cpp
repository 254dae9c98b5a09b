#include "search/suboptimal/restarts.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/position.h"
#include "puzzle/playing.h"
#include "search/heuristics/pattern_builder.h"
#include "search/heuristics/pattern_heuristic.h"
#include "search/heuristics/pattern_selection.h"
#include "search/suboptimal/ranking.h"

namespace sliding_block {
namespace {

std::unique_ptr<Heuristic> heuristic_for(const Problem& problem, Effort effort,
                                         const Resources& resources) {
  if (!Ranking::suits(problem) && Projection::suits(problem)) {
    const Projection projection(problem, resources);
    PatternSelector selector(problem, projection, resources);
    const Tuning::Width& tuning = resources.tuning.width;
    const std::vector<AdditiveSet> sets = selector.choose(
        tuning.entries_per_state * effort, {tuning.sums, tuning.sums}, std::array{problem.start()});
    // The exact search will report a deadlock.
    if (!sets.empty() && !selector.deadlocked_pattern())
      return std::make_unique<PatternHeuristic>(problem, sets, resources);
  }
  return std::make_unique<DistanceHeuristic>(problem, resources);
}

}  // namespace

Restarts::Restarts(const Problem& problem, const Resources& resources)
    : forward_(problem.puzzle, Metric::Step),
      resources_(resources),
      settings_{resources.tuning.width.first_weight, problem.metric} {}

Outcome Restarts::take_turn(Effort effort, const std::function<void(Outcome)>& offer) {
  const Tuning::Width& tuning = resources_.tuning.width;
  const bool has_ranking = Ranking::suits(forward_);
  const bool is_backward = ++turns_ % 2 == 0 && !has_ranking && forward_.has_full_goal();
  const Problem& problem = is_backward ? backward() : forward_;
  const Effort enough = resources_.counters.effort() + effort;
  std::unique_ptr<WidthSearch> search = std::move(unfinished_);  // to be freed if memory runs out
  if (!search) heuristic_ = heuristic_for(problem, effort, resources_);
  // Below a weight of 1, the solutions would get no shorter.
  while (effort > 0 && settings_.weight >= 1) {
    if (!search)
      search = std::make_unique<WidthSearch>(problem, *heuristic_, settings_, resources_);
    Outcome steps = search->resume(effort);
    if (steps.verdict == Verdict::Unsolvable) return steps;
    if (!steps.is_decided()) break;
    search.reset();
    settings_.weight *= tuning.fall;
    if (is_backward) steps.moves = reversed(steps.moves);
    offer(std::move(steps));
    effort = enough - std::min(enough, resources_.counters.effort());
  }
  if (search && !has_ranking) settings_.weight *= tuning.rise;
  settings_.weight = std::max(settings_.weight, 1.0);
  if (has_ranking) unfinished_ = std::move(search);
  return {};
}

// The problem that leads from the only goal state to the start.
const Problem& Restarts::backward() {
  if (backward_) return *backward_;
  backward_puzzle_ = forward_.started_at(forward_.fixed_goals());
  const Position solved(backward_puzzle_);
  for (Goal& goal : backward_puzzle_.goals)
    goal.places = forward_.puzzle.piece(*solved.piece_that_meets(goal)).anchor;
  return backward_.emplace(backward_puzzle_, Metric::Step);
}

}  // namespace sliding_block
