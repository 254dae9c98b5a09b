#include "search/any/any.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "puzzle/replay.h"
#include "search/any/planner.h"
#include "search/any/shorten.h"
#include "search/fewest.h"
#include "search/resources/limit_reached.h"

namespace sliding_block {
namespace {

using Patience = std::optional<std::uint64_t>;  // in states
struct OutOfPatience {};

// Enough for a small puzzle, and for a large one in which nothing is in the way.
constexpr std::uint64_t first_patience = 1 << 12;
constexpr std::uint64_t patience_per_step = 64;
// With a maximum, the exact search may well end sooner than a greedy one that finds nothing.
constexpr std::uint64_t patience_with_maximum = 1 << 22;

// Distances in steps guide best, whatever the metric, so all of these work in steps.
Answer greedy_steps(const Puzzle& puzzle, Patience patience, const Resources& resources) {
  const Problem problem(puzzle, Metric::Step);
  if (problem.starts_solved()) return std::vector<Move>{};
  const Distances distances(problem, resources);
  if (distances.stranded_goal()) return std::nullopt;
  const std::uint64_t allowed = resources.watch.states() + patience.value_or(0) +
                                patience_per_step * distances.estimate_of_start();
  return with_best_boards(problem, resources, [&](const BoardMaker& make_board) {
    const auto search = from_start(problem, distances, Aim::Any, {}, make_board, resources);
    while (search->iterate()) {
      if (patience && resources.watch.states() > allowed) throw OutOfPatience{};
    }
    return search->answer();
  });
}

// The goals, beginning with the farthest from the room that they all leave for working in.
std::vector<Goal> in_filling_order(const Puzzle& puzzle) {
  Grid<bool> taken = puzzle.walls;
  for (const Goal& goal : puzzle.goals) {
    puzzle.shape(goal.shape).for_each_cell_at(goal.anchor, [&](Cell cell) { taken[cell] = true; });
  }
  Cell room;
  for_each_cell(taken.size(), [&](Cell cell) { room = taken[cell] ? room : cell; });
  const auto remoteness = [&](const Goal& goal) {
    const Offset gap = goal.anchor - room;
    const int rows = std::abs(gap.rows);
    const int columns = std::abs(gap.columns);
    return std::pair(std::max(rows, columns), rows - columns);
  };
  std::vector<Goal> goals = puzzle.goals;
  std::stable_sort(goals.begin(), goals.end(),
                   [&](const Goal& a, const Goal& b) { return remoteness(a) > remoteness(b); });
  return goals;
}

// Asks for one more goal at a time. Each stage is small, because the pieces that it does not yet
// ask for are alike to it. Moves are reversible, so no stage spoils the next; and a stage without a
// solution proves that the whole has none.
Answer staged_steps(const Puzzle& puzzle, Patience patience, const Resources& resources) {
  Puzzle stage = puzzle;
  stage.goals.clear();
  std::vector<Move> steps;
  for (const Goal& goal : in_filling_order(puzzle)) {
    stage.goals.push_back(goal);
    const Answer part = greedy_steps(stage, patience, resources);
    if (!part) return std::nullopt;
    for (const PlayedMove& step : replay(stage, Metric::Step, *part)) {
      stage.pieces[index_of(step.piece)].anchor = step.move.to;
      steps.push_back(step.move);
    }
  }
  return steps;
}

// Throws OutOfPatience.
Answer find_steps(const Problem& problem, Patience patience, const Resources& resources) {
  const Puzzle& puzzle = problem.puzzle;
  try {
    return greedy_steps(puzzle, first_patience, resources);
  } catch (const OutOfPatience&) {
    const bool has_room_to_plan = problem.holes >= std::max(16, problem.floor_cells / 8);
    if (Answer steps = has_room_to_plan ? plan(puzzle, resources) : std::nullopt) return steps;
  }
  const auto has_many_alike = [&](const Kind& kind) {
    const auto is_alike = [&](const Kind& other) { return other.shape == kind.shape; };
    return std::count_if(problem.kinds.begin(), problem.kinds.end(), is_alike) > 4;
  };
  const bool suits_stages = puzzle.goals.front().piece &&
                            std::any_of(problem.kinds.begin(), problem.kinds.end(), has_many_alike);
  return (suits_stages ? staged_steps : greedy_steps)(puzzle, patience, resources);
}

}  // namespace

Answer find_any(const Problem& problem, const Distances& distances,
                std::optional<MoveCount> maximum, const Resources& resources) {
  try {
    const Answer steps =
        find_steps(problem, maximum ? Patience(patience_with_maximum) : std::nullopt, resources);
    if (!steps) return std::nullopt;
    std::vector<Move> moves = shorten(problem, *steps, resources.watch);
    if (!maximum || std::cmp_less_equal(moves.size(), *maximum)) return moves;
  } catch (const OutOfPatience&) {
    // The exact search will decide.
  } catch (const MemoryLimitReached&) {
    // The exact search needs less, because it can forget.
  }
  return find_fewest(problem, distances, maximum, resources);
}

}  // namespace sliding_block
