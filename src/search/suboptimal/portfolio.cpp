#include "search/suboptimal/portfolio.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "search/suboptimal/beam_search.h"
#include "search/suboptimal/join_moves.h"
#include "search/suboptimal/planner.h"
#include "system/os.h"

namespace sliding_block {

Portfolio::Portfolio(const Problem& problem, Windows::Solver solver, std::size_t beams_at_once,
                     const Resources& resources)
    : problem_(problem),
      resources_(resources),
      beams_at_once_(beams_at_once),
      windows_(problem, std::move(solver), resources) {}

Outcome Portfolio::run_planner(Effort effort) {
  return offer_steps(plan(problem_.puzzle, effort, resources_), Event::SolvedByPlanner);
}

Outcome Portfolio::solve_by_subgoals(Effort effort) {
  if (!subgoals_) subgoals_.emplace(problem_, resources_);
  return offer_steps(subgoals_->resume(effort), Event::SolvedBySubgoals);
}

Outcome Portfolio::search_by_width(Effort effort) {
  if (!restarts_) restarts_.emplace(problem_, resources_);
  return restarts_->take_turn(
      effort, [&](Outcome steps) { offer_steps(std::move(steps), Event::SolvedByWidth); });
}

// The beams share nothing, and their results are taken in order, so the threads cannot matter.
Outcome Portfolio::run_beams(Effort breadth) {
  const auto most_moves = static_cast<MoveCount>(
      std::min<double>(best_ ? best_->length() : no_maximum,
                       resources_.tuning.suboptimal.beam_depth_per_breadth * breadth));
  std::vector<BeamSeed> seeds(beams_at_once_);
  std::generate(seeds.begin(), seeds.end(), std::ref(random_));
  std::vector<std::optional<std::vector<Move>>> found(seeds.size());
  resources_.threads.for_each(seeds.size(), [&](std::size_t i, WorkerId /*worker*/) {
    found[i] = beam_search(problem_, breadth, most_moves, seeds[i], resources_);
  });
  for (std::optional<std::vector<Move>>& moves : found) {
    if (!moves) continue;
    if (std::exchange(by_last_beam_, moves->size()) == moves->size()) agreed_ = moves->size();
    offer(std::move(*moves), Event::SolvedByBeam);
  }
  return {};
}

Outcome Portfolio::improve(Effort effort) {
  best_->improve(effort, resources_);
  return {};
}

void Portfolio::shorten_windows(Effort effort) {
  std::vector<Move> moves = windows_.shorten(best_->solution(), effort);
  if (std::ssize(moves) < best_->length()) offer(std::move(moves), Event::ShortenedWindow);
}

// The planner, subgoals and width search work in single steps, whatever the metric.
Outcome Portfolio::offer_steps(Outcome steps, Event if_solved) {
  if (steps.verdict != Verdict::Solved) return steps;
  os::trim_heap();  // The budget no longer counts the grids of a huge tray, which have been freed.
  offer(shorten(problem_, steps.moves, resources_), if_solved);
  return {};
}

// A solution that is as long as the best replaces it, since it may be easier to improve.
void Portfolio::offer(std::vector<Move> moves, Event source) {
  resources_.counters.count(source);
  if (!best_ || std::ssize(moves) <= best_->length()) best_.emplace(problem_, std::move(moves));
}

}  // namespace sliding_block
