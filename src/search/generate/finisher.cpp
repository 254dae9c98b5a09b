#include "search/generate/finisher.h"

#include <span>
#include <stdexcept>
#include <utility>

#include "core/position.h"
#include "puzzle/lifting.h"
#include "puzzle/names.h"
#include "puzzle/playing.h"
#include "search/census/solution_list.h"
#include "search/census/state_space.h"
#include "search/model/symmetry.h"
#include "search/solve.h"

namespace sliding_block {
namespace {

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

// A hash of the image of the whole puzzle, in which neither the names nor the order of the pieces
// count. A piece is hashed together with the goal that names it.
Word hash_of_image(const Puzzle& puzzle, const Floor& floor, Isometry isometry) {
  const auto hash_of_cell = [&](Cell cell) { return mixed(number_of(isometry(cell, floor))); };
  const auto hash_at = [&](const auto& placed, Cell anchor) {
    const Mobility axes = isometry.swaps_axes ? placed.mobility.transposed() : placed.mobility;
    Word sum = 4 * index_of(placed.colour) + (axes.horizontal ? 2 : 0) + (axes.vertical ? 1 : 0);
    puzzle.shape(placed.shape).for_each_cell_at(anchor, [&](Cell cell) {
      sum += hash_of_cell(cell);
    });
    return mixed(sum);
  };
  Word sum = 0;
  for_each_cell(puzzle.size(), [&](Cell cell) {
    if (puzzle.is_floor(cell)) sum += mixed(hash_of_cell(cell) + index_of(puzzle.tray[cell]));
  });
  for (const Piece& piece : puzzle.pieces) sum += hash_at(piece, piece.anchor);
  for (const Goal& goal : puzzle.goals) {
    Word places = goal.piece
                      ? mixed(hash_at(puzzle.piece(*goal.piece), puzzle.piece(*goal.piece).anchor))
                      : 0;
    for (const Cell place : goal.places) places += hash_at(goal, place);
    sum += mixed(places);
  }
  return sum;
}

}  // namespace

// If the draft's positions are few, the start is any of those that take the moves. Otherwise it
// lies on the draft's canonical solution, the end of which is the canonical solution from there.
// Many such ends are alike, since they all make for the nearest goal.
std::optional<NewPuzzle> Finisher::finish(const Attempt& draft, MoveCount moves, Seed seed) const {
  const auto [puzzle, fewest] =
      draft.has_few_positions ? random_start(*draft.hardest.puzzle, moves, seed) : draft.hardest;
  const auto [verdict, solution, reason] =
      supply_.has_few_goals() ? solve_briefly(*puzzle, fewest)
                              : search_as_step(*puzzle, {model_.metric}, resources_);
  if (verdict == Verdict::Undecided) return std::nullopt;
  if (std::ssize(solution) != fewest || fewest < moves)
    throw std::logic_error("a draft does not take the moves that it was rated at");
  Puzzle start = started_after(*puzzle, std::span(solution).first(fewest - moves));
  start.metric = model_.metric;
  NewPuzzle made{std::make_shared<Puzzle>(std::move(start)),
                 {solution.end() - moves, solution.end()}};
  if (!supply_.draws_goals() && !supply_.has_same_pieces() && !take_off_idle_pieces(made))
    return std::nullopt;
  if (wants_unique_ && !has_unique_solution(*made.puzzle, model_.metric, resources_))
    return std::nullopt;
  made.puzzle = std::make_shared<Puzzle>(supply_.named(*made.puzzle));
  return made;
}

RatedStart Finisher::random_start(const Puzzle& draft, MoveCount moves, Seed seed) const {
  const Problem problem(draft, model_.metric);
  return run_as_step(resources_, [&](ProgressLog& log, const Resources& own) {
    StateSpace space(problem, GoalTest::Applied, log, own);
    space.explore();
    return space.draw(moves, seed).value();
  });
}

// A search takes memory for all the effort that it is allowed, so the small efforts come first.
Outcome Finisher::solve_briefly(const Puzzle& puzzle, MoveCount maximum) const {
  const Problem problem(puzzle, model_.metric);
  for (const Effort effort : resources_.tuning.generation.efforts_to_finish) {
    Outcome outcome = search_briefly(problem, maximum, effort, resources_).outcome;
    if (outcome.is_decided()) return outcome;
  }
  return {};
}

// A piece is idle if the puzzle takes as many moves without it. If the search for that is too long,
// the piece stays, and with few goals the result is false.
bool Finisher::take_off_idle_pieces(NewPuzzle& made) const {
  const auto moves = static_cast<MoveCount>(made.solution.size());
  const std::size_t kept = supply_.kept_pieces();
  bool is_in_doubt = false;
  lift_in_turns(made.puzzle->pieces.size() - kept, [&](std::size_t piece) {
    if (is_in_doubt) return false;
    Puzzle smaller = lifted(*made.puzzle, static_cast<PieceId>(kept + piece));
    Outcome outcome = solve_briefly(smaller, moves);
    is_in_doubt = !outcome.is_decided() && supply_.has_few_goals();
    if (std::ssize(outcome.moves) != moves) return false;
    resources_.counters.count(Event::TookOffIdlePiece);
    made = {std::make_shared<Puzzle>(std::move(smaller)), std::move(outcome.moves)};
    return true;
  });
  return !is_in_doubt;
}

Identity Finisher::identity_of(const Puzzle& puzzle) const {
  if (supply_.has_same_pieces()) {
    Word least = ~Word{0};
    for (const Isometry isometry : Isometry::all_of(model_.floor))
      least = std::min(least, hash_of_image(puzzle, model_.floor, isometry));
    return {Signature{least}, 0};
  }
  const Problem problem(puzzle, model_.metric);
  const auto count = [&](ProgressLog& log, const Resources& own) {
    StateSpace space(problem, GoalTest::Applied, log, own);
    const bool are_few = space.explore(resources_.tuning.generation.most_positions);
    return are_few ? std::optional(space.positions()) : std::nullopt;
  };
  return {signature_of(problem, run_as_step(resources_, count)), hash_of_goals(puzzle)};
}

}  // namespace sliding_block
