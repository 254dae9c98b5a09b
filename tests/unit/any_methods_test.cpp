// Checks each method of -any by itself against the naive search. families_test.cpp checks them when
// they take turns.
#include <utility>

#include "bench/generated.h"
#include "core/position.h"
#include "search/any/beam_search.h"
#include "search/any/improvement.h"
#include "search/any/join_moves.h"
#include "search/any/planner.h"
#include "search/any/ranking.h"
#include "search/any/restarts.h"
#include "search/any/subgoals.h"
#include "search/any/tile_layer.h"
#include "search/any/windows.h"
#include "search/model/reasons.h"
#include "support/families.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

constexpr StateCount plenty = 1 << 22;

// Calls `visit(problem, fewest moves, resources)` for the random puzzles that need a move.
template <class Visit>
void for_solvable_problems(std::uint32_t count, Visit visit) {
  for (const Pieces pieces : {Pieces::AnyShapes, Pieces::Blocks, Pieces::Symmetric}) {
    for_random_puzzles(count, pieces,
                       [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
                         if (!naive || naive->empty()) return;
                         for (const Puzzle& version : for_every_generator(puzzle)) {
                           Workshop shop;
                           visit(Problem(version, metric), naive->size(), shop.resources);
                         }
                       });
  }
}

// The replay also checks that the solution is legal and reaches the goal.
std::size_t length_of(const std::vector<Move>& solution, const Problem& problem) {
  return replay(problem.puzzle, problem.metric, solution).size();
}

Outcome by_width(const Puzzle& puzzle, bool prunes, const Resources& resources) {
  const Problem problem(puzzle, Metric::Step);
  if (problem.starts_solved()) return {Verdict::Solved};
  const DistanceHeuristic distances(problem, resources);
  return WidthSearch(problem, distances, {.weight = 5, .prunes = prunes}, resources)
      .take_turn(plenty)
      .outcome();
}

Outcome by_subgoals(const Problem& problem, const Resources& resources) {
  Incumbent incumbent(problem, resources);
  Turn turn = Subgoals(incumbent, resources).take_turn(plenty);
  return incumbent.exists() ? Outcome{Verdict::Solved, incumbent.moves()}
                            : std::move(turn).outcome();
}

// A solution that begins with some random steps.
std::vector<Move> solution_with_detour(const Problem& problem, const Resources& resources) {
  Position position(problem.puzzle);
  Puzzle rest = problem.puzzle;
  Random random(1);
  std::vector<Move> steps;
  for (int i = 0; i < 12; ++i) {
    const std::vector<Move> moves = position.moves(Metric::Step);
    steps.push_back(moves[random.between(0, static_cast<int>(moves.size()) - 1)]);
    rest.pieces[index_of(*position.piece_anchored_at(steps.back().from))].anchor = steps.back().to;
    position.play(steps.back());
  }
  for (const Move& step : by_width(rest, true, resources).moves) steps.push_back(step);
  return steps;
}

std::string shortened(std::string_view puzzle_text, Metric metric, const std::vector<Move>& steps) {
  const Puzzle puzzle = read_one_file(puzzle_text).puzzle;
  Workshop shop;
  return text_of(shorten(Problem(puzzle, metric), steps, shop.resources));
}

}  // namespace

TEST(width_search_and_subgoals_solve_exactly_the_solvable_puzzles) {
  std::uint64_t added_levels = 0;
  for_random_puzzles(
      400, Pieces::WithRules, [&](const Puzzle& puzzle, Metric /*metric*/, const Answer& naive) {
        const Problem problem(puzzle, Metric::Step);
        if (missing_blocks(problem) || problem.starts_solved()) return;
        Workshop shop;
        for (const Outcome& outcome :
             {by_width(puzzle, true, shop.resources), by_width(puzzle, false, shop.resources),
              by_subgoals(problem, shop.resources)}) {
          CHECK(outcome.is_decided());
          CHECK_EQUAL(answer_of(outcome).has_value(), naive.has_value());
          if (naive) CHECK(length_of(outcome.moves, problem) >= naive->size());
        }
        added_levels += shop.counters.times(Event::AddedNoveltyLevels);
      });
  CHECK(added_levels > 23);
}

TEST(novelty_crosses_a_plateau_with_far_fewer_states) {
  const Puzzle puzzle = bundled("climb_12");
  Workshop pruned;
  Workshop whole;
  CHECK(by_width(puzzle, true, pruned.resources).verdict == Verdict::Solved);
  by_width(puzzle, false, whole.resources);
  CHECK(4 * pruned.counters.states < whole.counters.states);
}

TEST(restarts_offer_only_solutions_whichever_way_they_search) {
  int backward = 0;
  for_solvable_problems(
      90, [&](const Problem& problem, std::size_t fewest, const Resources& resources) {
        Incumbent incumbent(problem, resources);
        Restarts restarts(incumbent, resources);
        for (int turn = 0; turn < 2; ++turn) {
          CHECK(restarts.take_turn(1 << 18).status == Status::InProgress);
          CHECK(length_of(incumbent.moves(), problem) >= fewest);
        }
        backward += problem.has_full_goal() && !Ranking::suits(problem) ? 1 : 0;
      });
  CHECK(backward > 10);
}

TEST(a_plan_is_legal_for_any_shapes_and_so_is_its_shortened_form) {
  int plans = 0;
  for_random_puzzles(
      200, Pieces::WithRules, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        Workshop shop;
        const Answer steps = naive ? plan(puzzle, 1 << 14, shop.resources) : std::nullopt;
        if (!steps) return;
        const Problem problem(puzzle, metric);
        CHECK(length_of(shorten(problem, *steps, shop.resources), problem) <=
              replay(puzzle, Metric::Step, *steps).size());
        ++plans;
      });
  CHECK(plans > 50);
}

TEST(a_beam_that_drops_nothing_finds_the_fewest_moves_and_a_narrow_one_drops_some) {
  int longer = 0;
  for_solvable_problems(90, [&](const Problem& problem, std::size_t fewest,
                                const Resources& resources) {
    if (!Ranking::suits(problem)) return;
    constexpr std::size_t wide = 1 << 14;
    const auto most = static_cast<MoveCount>(fewest);
    CHECK_EQUAL(length_of(beam_search(problem, wide, most, 1, resources).value(), problem), fewest);
    CHECK(!beam_search(problem, wide, most - 1, 1, resources));
    const Answer narrow = beam_search(problem, 1, no_maximum, 1, resources);
    longer += narrow && length_of(*narrow, problem) > fewest ? 1 : 0;
  });
  CHECK(longer > 10);
}

TEST(a_beam_on_tiles_finds_the_fewest_moves_if_it_drops_nothing_and_is_finished_if_it_stalls) {
  int compared = 0;
  int finished = 0;
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Family family = seed % 2 == 0 ? Family::Tiles : Family::TilesWithWalls;
    const PuzzleFiles files = draw_from(family, Goals::Fixed, 2000, Metric::Step, random);
    const Context context(files.shown());
    const Puzzle puzzle = files.read();
    const Problem problem(puzzle, Metric::Step);
    const NaiveResult naive = naive_search(puzzle, Metric::Step, 4000);
    if (!naive.moves || naive.moves->empty() || Ranking::suits(problem) ||
        !TileLayer::suits(problem))
      continue;
    Workshop shop;
    const Answer wide = beam_search(problem, 1 << 14, no_maximum, seed, shop.resources);
    if (!shop.saw(Event::FinishedBeam))
      CHECK_EQUAL(length_of(wide.value(), problem), naive.moves->size());
    compared += shop.saw(Event::FinishedBeam) ? 0 : 1;
    const Answer narrow = beam_search(problem, 1, no_maximum, seed, shop.resources);
    CHECK(length_of(narrow.value(), problem) >= naive.moves->size());
    finished += shop.saw(Event::FinishedBeam) ? 1 : 0;
  }
  CHECK(compared > 30 && finished > 5);
}

TEST(a_beam_takes_a_large_number_puzzle_in_far_fewer_moves_than_subgoals) {
  const Puzzle puzzle = read_one_file(bench::number_puzzle(7, 1)).puzzle;
  const Problem problem(puzzle, Metric::Step);
  Workshop shop;
  const std::size_t length =
      length_of(beam_search(problem, 2000, no_maximum, 1, shop.resources).value(), problem);
  Incumbent by_subgoals(problem, shop.resources);
  Subgoals(by_subgoals, shop.resources).take_turn(plenty);
  CHECK(by_subgoals.exists() && 4 * length < 3 * by_subgoals.moves().size());
}

// The distance heuristic overlooks a stranded goal when it has no room for tables, and the other
// methods then run on such a puzzle.
TEST(beams_and_width_search_cope_with_a_goal_that_no_piece_can_reach) {
  int stranded = 0;
  for_random_puzzles(600, Pieces::WithRules, [&](const Puzzle& puzzle, Metric, const Answer&) {
    const Problem problem(puzzle, Metric::Step);
    Workshop shop;
    if (missing_blocks(problem) || !Ranking::suits(problem) ||
        !DistanceHeuristic(problem, shop.resources).stranded_goal())
      return;
    shop.tuning.distances.room = Bytes{0};
    const DistanceHeuristic without_tables(problem, shop.resources);
    CHECK(!beam_search(problem, 16, no_maximum, 1, shop.resources));
    CHECK(!answer_of(WidthSearch(problem, without_tables, {.weight = 5}, shop.resources)
                         .take_turn(plenty)
                         .outcome()));
    ++stranded;
  });
  CHECK(stranded > 20);
}

TEST(the_rank_counts_each_goal_that_no_piece_can_reach_as_the_size_of_the_floor) {
  const Puzzle puzzle = read_one_file("3 3\na#_\nb#_\nc#_\n\n_#a\n_#b\n_#c\n").puzzle;
  const Problem problem(puzzle, Metric::Step);
  Workshop shop;
  const Ranking ranking(problem, shop.resources);
  CHECK_EQUAL(ranking.rank_of(ranking.atoms().start()).distance, 3 * 9);
}

TEST(beams_are_the_same_on_any_number_of_threads) {
  const Puzzle puzzle = bundled("climb_12");
  const Problem problem(puzzle, Metric::Path);
  const auto best_on = [&](unsigned threads) {
    Workshop shop(mebibytes(1024), threads);
    Incumbent incumbent(problem, shop.resources);
    Beams(incumbent, 6, shop.resources).take_turn(130'000);
    return incumbent.moves();
  };
  const std::vector<Move> alone = best_on(1);
  CHECK(length_of(alone, problem) < 100);
  CHECK_EQUAL(text_of(best_on(4)), text_of(alone));
}

TEST(neighbourhood_search_never_lengthens_and_a_large_one_gives_the_fewest_moves) {
  int gains = 0;
  int misses = 0;
  for_solvable_problems(
      90, [&](const Problem& problem, std::size_t fewest, const Resources& resources) {
        const std::vector<Move> path = solution_with_detour(problem, resources);
        const std::size_t near =
            length_of(search_plan_neighbourhood(problem, path, 50, resources), problem);
        const std::size_t far =
            length_of(search_plan_neighbourhood(problem, path, 10'000, resources), problem);
        CHECK(fewest <= far && far <= near && near <= path.size());
        gains += near < path.size() ? 1 : 0;
        misses += far > fewest ? 1 : 0;
      });
  CHECK(gains > 100 && misses < 10);
}

TEST(windows_never_lengthen_and_mostly_remove_a_detour) {
  int gains = 0;
  const auto check = [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
    if (!naive || naive->empty()) return;
    Workshop shop;
    const Problem problem(puzzle, metric);
    const auto exactly = [&](const Problem& window, MoveCount most, Effort effort) {
      shop.counters.states += effort;
      const Result result = solve(window.puzzle, {metric, most}, {1});
      return Outcome{result.verdict, result.moves};
    };
    const std::vector<Move> path = solution_with_detour(problem, shop.resources);
    Incumbent incumbent(problem, shop.resources);
    incumbent.offer(path, Event::SolvedByWidth);
    Windows(incumbent, exactly, shop.resources).take_turn(1 << 15);
    const std::size_t length = length_of(incumbent.moves(), problem);
    CHECK(naive->size() <= length && length <= path.size());
    gains += length < path.size() ? 1 : 0;
  };
  for (const Pieces pieces : {Pieces::WithRules, Pieces::Blocks})
    for_random_puzzles(200, pieces, check);
  CHECK(gains > 100);
}

TEST(shortening_cuts_loops_and_joins_moves) {
  const std::string_view two_rows = "3 2\na__\nb__\n\n__a\n__b\n";
  const Move a1{{0, 0}, {0, 1}};
  const Move a2{{0, 1}, {0, 2}};
  const Move b1{{1, 0}, {1, 1}};
  const Move b2{{1, 1}, {1, 2}};
  CHECK_EQUAL(shortened(two_rows, Metric::Slide, {a1, b1, a2, b2}), "0,0>0,2 1,0>1,2 ");
  CHECK_EQUAL(shortened(two_rows, Metric::Step, {a1, {a1.to, a1.from}, b1, b2, a1, a2}),
              "1,0>1,1 1,1>1,2 0,0>0,1 0,1>0,2 ");
}
