#include "search/choice.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "puzzle/parity.h"
#include "puzzle/wording.h"
#include "search/estimates/distances.h"
#include "search/model/reasons.h"
#include "search/model/tile_solvability.h"
#include "search/strategies/no_table.h"
#include "search/strategies/planner.h"
#include "search/strategies/race.h"
#include "search/strategies/shorten.h"
#include "search/strategies/stages.h"
#include "search/strategies/strengthening.h"
#include "search/strategies/stuck_watch.h"
#include "search/strategies/widening.h"

namespace sliding_block {
namespace {

Outcome impossible_because(std::string reason) {
  return {Verdict::Unsolvable, {}, std::move(reason)};
}

// The deepening loop.
Outcome deepen(Strategy& strategy, const Question& question, ProgressLog& log,
               ThreadPool& threads) {
  while (question.allows(log.lower_bound())) {
    threads.recruit();
    Outcome outcome = strategy.advance();
    if (outcome.is_decided() || strategy.lower_bound() > log.lower_bound()) log.end_iteration();
    log.prove_at_least(strategy.lower_bound());
    if (outcome.is_decided()) return outcome;
  }
  return {Verdict::Unsolvable};
}

// Whether the estimate is strong enough, and the floor open enough, to do without a table.
bool suits_no_table(const Problem& problem, const TileTray& tray) {
  constexpr int fewest_loops = 4;  // as on a 3x3 tray
  const auto is_one_tile = [](const Kind& kind) {
    return kind.goals.empty() || kind.pieces() == 1;
  };
  return std::all_of(problem.kinds.begin(), problem.kinds.end(), is_one_tile) &&
         4 * problem.puzzle.goals.size() >= problem.puzzle.pieces.size() &&
         tray.edges_among(tray.floor()) - count_cells(tray.floor()) + 1 >= fewest_loops;
}

// One goal piece on a crowded tray spends nearly all its time waiting for the others. Its distance
// then saves few states, and makes the table keep five iterations where it could keep three.
bool suits_no_estimate(const Problem& problem) {
  const bool is_crowded = 6 * problem.holes <= problem.floor_cells;
  return problem.puzzle.goals.size() == 1 && fits_bit_generator(problem) && is_crowded;
}

Outcome find_fewest(const Problem& problem, const Distances& distances, const Question& question,
                    ProgressLog& log, const Resources& resources) {
  const NoEstimate none;
  const MoveCount maximum = question.maximum_moves.value_or(no_maximum);
  const auto make_guided = [&](GeneratorFactory& factory) -> std::unique_ptr<Strategy> {
    if (!suits_no_estimate(problem))
      return std::make_unique<Strengthening>(problem, distances, Buys::HolesAndPatterns, maximum,
                                             factory, resources);
    auto flat =
        std::make_unique<Strengthening>(problem, none, Buys::Holes, maximum, factory, resources);
    return std::make_unique<StuckWatch>(problem, std::move(flat), build_effort_per_state / 32,
                                        resources);
  };
  const auto make_race = [&](GeneratorFactory& factory) {
    return std::make_unique<Race>(problem, make_guided(factory), factory, resources);
  };
  Widening search(problem, make_race, resources);
  return deepen(search, question, log, resources.threads);
}

// Many pieces of one shape that the goal tells apart, as in a large tile puzzle.
bool suits_stages(const Problem& problem) {
  const auto has_many_alike = [&](const Kind& kind) {
    const auto is_alike = [&](const Kind& other) { return &other.shape() == &kind.shape(); };
    return std::count_if(problem.kinds.begin(), problem.kinds.end(), is_alike) > 4;
  };
  return problem.puzzle.goals.front().piece &&
         std::any_of(problem.kinds.begin(), problem.kinds.end(), has_many_alike);
}

Outcome find_any_steps(const Problem& problem, const Question& question,
                       const Resources& resources) {
  // Enough for a small puzzle, and for a large one in which nothing is in the way.
  constexpr StateCount first_patience = 1 << 12;
  // With a maximum, the exact search may well end sooner than a greedy one that finds nothing.
  const Patience patience = question.maximum_moves ? Patience(1 << 22) : std::nullopt;

  Outcome outcome = greedy_steps(problem.puzzle, first_patience, resources);
  const bool has_room_to_plan = problem.holes >= std::max(16, problem.floor_cells / 8);
  if (!outcome.is_decided() && has_room_to_plan) outcome = plan(problem.puzzle, resources);
  if (outcome.is_decided()) return outcome;
  return suits_stages(problem) ? staged_steps(problem, patience, resources)
                               : greedy_steps(problem.puzzle, patience, resources);
}

// Undecided if it finds nothing within the maximum.
Outcome find_any(const Problem& problem, const Question& question, const Resources& resources) {
  Outcome outcome = find_any_steps(problem, question, resources);
  if (outcome.verdict != Verdict::Solved) return outcome;
  outcome.moves = shorten(problem, outcome.moves, resources.clock);
  return question.allows(static_cast<MoveCount>(outcome.moves.size())) ? outcome : Outcome{};
}

}  // namespace

Outcome choose_and_search(const Problem& problem, const Question& question, ProgressLog& log,
                          const Resources& resources) {
  // The proofs that need no search.
  if (problem.starts_solved()) return {Verdict::Solved};
  log.prove_at_least(1);
  if (std::optional<std::string> reason = missing_blocks(problem))
    return impossible_because(*reason);
  const std::string tiles_out_of_order = "no sequence of moves puts the tiles in that order";
  if (has_wrong_parity(problem.puzzle)) return impossible_because(tiles_out_of_order);
  const Distances distances(problem, resources);
  if (const std::optional<Cell> goal = distances.stranded_goal()) {
    return impossible_because("the walls keep the pieces from the goal at " +
                              row_and_column(*goal));
  }
  const std::optional<TileTray> tiles = TileTray::of(problem);
  const std::optional<bool> tiles_solvable = tiles ? is_solvable(problem, *tiles) : std::nullopt;
  if (tiles_solvable == false) return impossible_because(tiles_out_of_order);
  log.prove_at_least(distances.of(problem.start()));
  if (!question.allows(log.lower_bound())) return {Verdict::Unsolvable};

  // Where -any fails, the exact search takes over. It needs less memory, because it can forget.
  if (question.aim == Aim::Any) {
    if (Outcome outcome = find_any(problem, question, resources); outcome.is_decided())
      return outcome;
  }
  if (tiles_solvable == true && suits_no_table(problem, *tiles)) {
    NoTable search(problem, *tiles, resources);
    return deepen(search, question, log, resources.threads);
  }
  return find_fewest(problem, distances, question, log, resources);
}

}  // namespace sliding_block
