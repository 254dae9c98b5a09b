#include "search/generate/finisher.h"

#include <span>
#include <stdexcept>
#include <utility>

#include "core/position.h"
#include "puzzle/names.h"
#include "puzzle/playing.h"
#include "search/census/state_space.h"
#include "search/solve.h"

namespace sliding_block {
namespace {

// For each shape beyond the first: the puzzles that are turned down because an earlier one has
// the same pieces, before a different goal is enough.
constexpr std::size_t repeats_per_shape = 2;

// A hash of which piece must go where.
Word hash_of_goals(const Puzzle& puzzle) {
  const GoalNames names(puzzle);
  Word sum = 0;
  for (const Goal& goal : puzzle.goals) {
    Word hash = mixed(number_of(goal.places.front())) + index_of(goal.shape);
    for (const char letter : names.of(goal).value_or("")) hash = mixed(hash) + letter;
    sum += mixed(hash);
  }
  return sum;
}

}  // namespace

// The end of a canonical solution is the canonical solution of the position before it.
std::optional<NewPuzzle> Finisher::finish(const RatedStart& draft, MoveCount moves) {
  const auto [verdict, solution, reason] =
      supply_.has_few_goals() ? solve_briefly(*draft.puzzle, draft.fewest)
                              : search_as_step(*draft.puzzle, {metric_}, resources_);
  if (verdict == Verdict::Undecided) return std::nullopt;
  if (std::ssize(solution) != draft.fewest)
    throw std::logic_error("a draft does not take the moves that it was rated at");
  Puzzle start = started_after(*draft.puzzle, std::span(solution).first(draft.fewest - moves));
  start.metric = metric_;
  NewPuzzle made{std::make_shared<Puzzle>(std::move(start)),
                 {solution.end() - moves, solution.end()}};
  if (!supply_.draws_goals() && !take_off_idle_pieces(made)) return std::nullopt;
  made.puzzle = std::make_shared<Puzzle>(supply_.named(*made.puzzle));
  return is_different(*made.puzzle) ? std::optional(std::move(made)) : std::nullopt;
}

// A search takes memory for all the effort that it is allowed, so the small efforts come first.
Outcome Finisher::solve_briefly(const Puzzle& puzzle, MoveCount maximum) const {
  const Problem problem(puzzle, metric_);
  for (const Effort effort : resources_.tuning.generation.efforts_to_finish) {
    Outcome outcome = search_briefly(problem, maximum, effort, resources_).outcome;
    if (outcome.is_decided()) return outcome;
  }
  return {};
}

// A piece is idle if the puzzle takes as many moves without it. If it could fill a goal, the puzzle
// may also take more. So this goes round until every piece has been tried in vain. If one of those
// searches is too long, the piece stays, and with few goals the result is false.
bool Finisher::take_off_idle_pieces(NewPuzzle& made) const {
  const auto moves = static_cast<MoveCount>(made.solution.size());
  const std::size_t kept = supply_.kept_pieces();
  for (std::size_t next = 0, in_vain = 0; kept + in_vain < made.puzzle->pieces.size();) {
    next %= made.puzzle->pieces.size() - kept;
    Puzzle smaller = *made.puzzle;
    smaller.pieces.erase(smaller.pieces.begin() + kept + next);
    Outcome outcome = solve_briefly(smaller, moves);
    if (!outcome.is_decided() && supply_.has_few_goals()) return false;
    if (std::ssize(outcome.moves) == moves) {
      resources_.counters.count(Event::TookOffIdlePiece);
      made = {std::make_shared<Puzzle>(std::move(smaller)), std::move(outcome.moves)};
      in_vain = 0;
    } else {
      ++next;
      ++in_vain;
    }
  }
  return true;
}

// Where the goals are drawn anew, puzzles with the same pieces may differ in their goals alone.
// That is the last resort, and the only one if the pieces are all alike.
bool Finisher::is_different(const Puzzle& puzzle) {
  const Tuning::Generation& tuning = resources_.tuning.generation;
  const Problem problem(puzzle, metric_);
  const auto count = [&](ProgressLog& log, const Resources& own) {
    StateSpace space(problem, GoalTest::Applied, log, own);
    return space.explore(tuning.most_positions) ? std::optional(space.positions()) : std::nullopt;
  };
  std::set<Word>& goals =
      goals_by_signature_[signature_of(problem, run_as_step(resources_, count))];
  const std::size_t patience = repeats_per_shape * (supply_.samples() - 1);
  if (!goals.empty() && repeats_++ < patience) return false;
  repeats_ = 0;
  return goals.insert(hash_of_goals(puzzle)).second;
}

}  // namespace sliding_block
