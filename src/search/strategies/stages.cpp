#include "search/strategies/stages.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "puzzle/replay.h"

namespace sliding_block {
namespace {

// The goals, beginning with the farthest from the room that they all leave for working in.
std::vector<Goal> in_filling_order(const Problem& problem) {
  const Grid<bool> taken = problem.taken_by_goals();
  Cell room;
  for_each_cell(taken.size(), [&](Cell cell) { room = taken[cell] ? room : cell; });
  const auto remoteness = [&](const Goal& goal) {
    const Offset gap = goal.anchor - room;
    const int rows = std::abs(gap.rows);
    const int columns = std::abs(gap.columns);
    return std::pair(std::max(rows, columns), rows - columns);
  };
  std::vector<Goal> goals = problem.puzzle.goals;
  std::stable_sort(goals.begin(), goals.end(),
                   [&](const Goal& a, const Goal& b) { return remoteness(a) > remoteness(b); });
  return goals;
}

}  // namespace

Outcome staged_steps(const Problem& problem, Patience patience, const Resources& resources) {
  Puzzle stage = problem.puzzle;
  stage.goals.clear();
  std::vector<Move> steps;
  for (const Goal& goal : in_filling_order(problem)) {
    stage.goals.push_back(goal);
    Outcome part = greedy_steps(stage, patience, resources);
    if (part.verdict != Verdict::Solved) return part;
    for (const PlayedMove& step : replay(stage, Metric::Step, part.moves)) {
      stage.pieces[index_of(step.piece)].anchor = step.move.to;
      steps.push_back(step.move);
    }
  }
  return {Verdict::Solved, std::move(steps)};
}

}  // namespace sliding_block
