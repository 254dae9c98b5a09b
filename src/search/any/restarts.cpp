#include "search/any/restarts.h"

#include <algorithm>
#include <array>
#include <utility>

#include "puzzle/playing.h"
#include "search/any/ranking.h"

namespace sliding_block {

Turn Restarts::take_turn(Effort effort) {
  const bool has_ranking = Ranking::suits(incumbent_.problem());
  const bool is_backward = ++turns_ % 2 == 0 && !has_ranking &&
                           resources_.tuning.uses.width_backward &&
                           incumbent_.problem().has_full_goal();
  const Effort enough = resources_.counters.effort() + effort;
  const Problem& problem = problem_for(is_backward);
  std::unique_ptr<WidthSearch> search = std::move(unfinished_);  // to be freed if memory runs out
  const Heuristic& heuristic =
      heuristic_for(problem, is_backward ? backward_ladder_ : forward_ladder_, effort);
  // Below a weight of 1, the solutions would get no shorter.
  while (effort > 0 && weight_ >= 1) {
    const WidthSearch::Settings settings{weight_, incumbent_.problem().metric};
    if (!search) search = std::make_unique<WidthSearch>(problem, heuristic, settings, resources_);
    Turn turn = search->take_turn(effort);
    if (turn.status == Status::Unsolvable) return turn;
    if (turn.status == Status::InProgress) break;
    search.reset();
    weight_ *= after_success;
    incumbent_.offer_steps(is_backward ? reversed(turn.moves) : turn.moves, Event::SolvedByWidth);
    effort = enough - std::min(enough, resources_.counters.effort());
  }
  if (search && !has_ranking) weight_ *= after_failure;
  weight_ = std::max(weight_, 1.0);
  if (has_ranking) unfinished_ = std::move(search);
  return Status::InProgress;
}

const Problem& Restarts::problem_for(bool is_backward) {
  if (!forward_) forward_.emplace(incumbent_.problem().puzzle, Metric::Step);
  if (is_backward && !backward_) backward_.emplace(*forward_);
  return is_backward ? backward_->problem : *forward_;
}

// With a ranking, the ladder stays at the distances. A deadlock is left for the exact search to
// report.
const Heuristic& Restarts::heuristic_for(const Problem& problem, std::optional<Ladder>& ladder,
                                         Effort effort) {
  if (!ladder) {
    const bool climbs = !Ranking::suits(problem) && resources_.tuning.uses.width_databases;
    ladder.emplace(problem, std::make_shared<DistanceHeuristic>(problem, resources_),
                   climbs ? projections_of(problem, resources_) : nullptr,
                   Ladder::Schedule{.next_patterns = 0}, nullptr, resources_);
  }
  // Databases for half of the effort take about as long to build as the turn does.
  if (ladder->is_due(effort / 2)) ladder->climb(effort / 2, std::array{problem.start()});
  return *ladder->top();
}

}  // namespace sliding_block
