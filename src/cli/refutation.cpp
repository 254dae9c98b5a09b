#include "cli/refutation.h"

namespace sliding_block {
namespace {

Limits limits_from_now(const Demands& demands) {
  Limits limits = demands.limits;
  if (limits.time) *limits.time -= std::chrono::steady_clock::now() - demands.began;
  return limits;
}

// The plain search shares only the rules with the fast one. It may spend some tens of milliseconds,
// and a visit costs about in proportion to the floor.
Result second_opinion(const Puzzle& puzzle, Question question, const Demands& demands) {
  constexpr StateCount effort = 2'000'000;
  constexpr StateCount fewest_useful_visits = 100;
  StateCount cost_of_visit = 16;
  for_each_cell(puzzle.size(), [&](Cell cell) { cost_of_visit += puzzle.is_floor(cell) ? 1 : 0; });
  Limits limits = limits_from_now(demands);
  limits.plain_visits = effort / cost_of_visit;
  if (limits.plain_visits < fewest_useful_visits) return {};
  question.search = Search::Plain;
  return demands.solver(puzzle, question, limits, {});
}

}  // namespace

Result try_to_refute(const Puzzle& puzzle, const Question& question, const Demands& demands) {
  Result first = demands.solver(puzzle, question, limits_from_now(demands), {});
  if (first.verdict != Verdict::Unsolvable) return first;
  Result second = second_opinion(puzzle, question, demands);
  return second.verdict == Verdict::Solved ? second : first;
}

}  // namespace sliding_block
