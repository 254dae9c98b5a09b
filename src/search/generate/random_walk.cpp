#include "search/generate/random_walk.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/position.h"
#include "puzzle/names.h"
#include "puzzle/playing.h"
#include "search/any/planner.h"
#include "search/any/width_search.h"
#include "search/solve.h"

namespace sliding_block {
namespace {

// The start that a seed picks depends on these numbers, so they must not change.

// Failed walks after which the walks are biased away from the goal, since unbiased walks have
// stopped gaining.
constexpr int failures_before_bias = 4;
// The search for a solved position to walk from, where there are many: the effort of its first
// turns, the most for a turn of the planner, and the weight of width search.
constexpr std::uint64_t first_effort_to_goal = 1 << 15;
constexpr std::uint64_t most_effort_to_plan = 1 << 20;
constexpr double weight_to_goal = 12;

// The steps from the anchor to the nearest of the places, if nothing were in the way.
int steps_to(const Places& places, Cell anchor) {
  int least = 2 * longest_side;
  for (const Cell place : places) least = std::min(least, steps_in(place - anchor));
  return least;
}

// By piece: the goal that it fills in the solved puzzle, or null.
std::vector<const Goal*> goals_by_piece(const Puzzle& solved) {
  const Position position(solved);
  std::vector<const Goal*> goals(solved.pieces.size());
  for (const Goal& goal : solved.goals) goals[index_of(*position.piece_that_meets(goal))] = &goal;
  return goals;
}

// Solves a puzzle that has a solution, by the planner and by width search in turn. Unlike those of
// -any, these turns must never change.
std::vector<Move> steps_to_a_goal(const Puzzle& puzzle, const Resources& resources) {
  const Problem problem(puzzle, Metric::Step);
  if (problem.starts_solved()) return {};
  const DistanceHeuristic distances(problem, resources);
  WidthSearch search(problem, distances, {weight_to_goal}, resources);
  for (Effort effort = first_effort_to_goal;; effort *= 2) {
    if (const auto steps = plan(puzzle, std::min(effort, most_effort_to_plan), resources))
      return *steps;
    if (const Turn turn = search.take_turn(effort); turn.is_decided()) return turn.moves;
  }
}

}  // namespace

// -any gives only the verdict. Which solution it finds may change from release to release, and the
// start that a seed picks must not.
Outcome RandomWalk::find_solved_position() {
  Tuning at_once = resources_.tuning;
  at_once.any.patience = 0;
  Outcome outcome = search_as_step(problem_.puzzle, {.metric = problem_.metric, .aim = Aim::Any},
                                   resources_.with(at_once));
  if (outcome.verdict != Verdict::Solved) return outcome;
  const auto find_steps = [&](ProgressLog& /*log*/, const Resources& own) {
    return steps_to_a_goal(problem_.puzzle, own);
  };
  solved_ = problem_.has_full_goal()
                ? problem_.started_at(problem_.fixed_goals())
                : started_after(problem_.puzzle, run_as_step(resources_, find_steps));
  return outcome;
}

// On a crowded tray no random walk gets far from the goal. But the puzzle's own start may be far
// from the goal already, so the second attempt begins there.
std::optional<RatedStart> RandomWalk::find_start(std::optional<MoveCount> maximum) {
  std::optional<RatedStart> start = find_start_from(solved_, maximum);
  return start || problem_.starts_solved() ? start : find_start_from(problem_.puzzle, maximum);
}

// The first walk has only as many steps as there are moves missing, so that its end is not too hard
// to solve. Each walk that gains nothing doubles that length, and each that gains halves it again.
std::optional<RatedStart> RandomWalk::find_start_from(Puzzle puzzle,
                                                      std::optional<MoveCount> maximum) {
  MoveCount at_least = 0;
  for (int failures = 0;;) {
    log_.reach(at_least);
    hardest_ = std::max(hardest_, at_least);
    log_.achieve("the hardest start that it had found takes " + counted(hardest_, "move"));
    const std::size_t missing = wanted_ - at_least;
    const std::size_t steps = std::min<std::uint64_t>(std::uint64_t{missing} << failures, longest_);
    const std::vector<Move> path = walk(puzzle, steps, failures > failures_before_bias);
    if (!path.empty() || at_least == 0) {
      Puzzle end = started_after(puzzle, path);
      const auto [verdict, solution, reason] =
          search_as_step(end, {problem_.metric, maximum}, resources_, &cache_);
      if (verdict != Verdict::Solved) {
        failures = std::max(0, failures - 1);
        continue;
      }
      const auto fewest = static_cast<MoveCount>(solution.size());
      if (fewest >= wanted_)
        return {{std::make_shared<Puzzle>(
                     started_after(end, std::span(solution).first(fewest - wanted_))),
                 wanted_}};
      if (fewest >= at_least) puzzle = std::move(end);
      if (fewest > at_least) {
        at_least = fewest;
        failures = std::max(0, failures - 1);
        continue;
      }
    }
    if (steps == longest_) return std::nullopt;
    ++failures;
  }
}

// Takes random steps, and returns those up to the point at which the goal pieces were farthest from
// their goals. A biased walk draws two moves for each step, and takes the one that leads farther
// from the goals.
std::vector<Move> RandomWalk::walk(const Puzzle& puzzle, std::size_t steps, bool is_biased) {
  const std::vector<const Goal*> goals = goals_by_piece(solved_);
  Position position(puzzle);
  const auto gain_of = [&](const Move& move) {
    const Goal* const goal = goals[index_of(*position.piece_anchored_at(move.from))];
    return goal != nullptr ? steps_to(goal->places, move.to) - steps_to(goal->places, move.from)
                           : 0;
  };
  std::vector<Move> path;
  std::size_t kept = 0;
  for (int below_farthest = 0; path.size() < steps;) {
    resources_.clock.check();
    std::vector<Move> moves = position.moves(Metric::Step);
    if (moves.empty()) break;
    if (!path.empty() && moves.size() > 1)
      std::erase(moves, Move{path.back().to, path.back().from});
    Move move = moves[random_() % moves.size()];
    if (const Move other = moves[random_() % moves.size()];
        is_biased && gain_of(other) > gain_of(move))
      move = other;
    below_farthest = std::max(0, below_farthest - gain_of(move));
    position.play(move);
    path.push_back(move);
    if (below_farthest == 0) kept = path.size();
  }
  path.resize(kept);
  return path;
}

}  // namespace sliding_block
