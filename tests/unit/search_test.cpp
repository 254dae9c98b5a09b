// The whole search against the naive one: the same verdict and the very same moves.
#include <map>

#include "core/position.h"
#include "search/exact/race.h"
#include "search/model/arrangements.h"
#include "support/families.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

Answer search_from_both_ends(const Problem& problem, Workshop& shop) {
  return shop.run(problem, [&](const GeneratorFactory& factory) {
    return std::make_unique<BidirectionalSearch>(problem, nullptr, factory, shop.resources);
  });
}

// The search must meet this event, and still find what the naive one does.
void check_event(Event event, std::string_view text, Metric metric, unsigned threads = 1) {
  const Context context{std::string(text)};
  const Puzzle puzzle = read_one_file(text).puzzle;
  const NaiveResult naive = naive_search(puzzle, metric);
  CHECK(naive.finished);
  for (const Puzzle& version : for_every_generator(puzzle)) {
    Workshop shop(mebibytes(1024), threads);
    shop.tuning.uses.dive = false;
    CHECK_EQUAL(text_of(shop.solve(version, {metric})), text_of(naive.moves));
    CHECK(shop.saw(event));
  }
}

}  // namespace

TEST(every_generator_finds_the_canonical_solution) {
  for (const Pieces pieces : {Pieces::AnyShapes, Pieces::Blocks, Pieces::WithRules}) {
    for_random_puzzles(900, pieces, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      for (const Puzzle& version : for_every_generator(puzzle)) {
        const Result result = solve(version, {metric});
        CHECK_EQUAL(text_of(answer_of(result)), text_of(naive));
        CHECK_EQUAL(result.proved_fewest, naive.has_value());
      }
    });
  }
}

TEST(each_method_finds_it_whether_or_not_it_would_be_chosen) {
  int met = 0;
  int unlisted = 0;
  for (const Pieces pieces : {Pieces::AnyShapes, Pieces::WithRules, Pieces::Symmetric}) {
    for_random_puzzles(500, pieces, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      for (const Puzzle& version : for_every_generator(puzzle)) {
        Workshop shop;
        const Problem problem(version, metric);
        const DistanceHeuristic distances(problem, shop.resources);
        CHECK(!distances.stranded_goal() || !naive);
        if (problem.starts_solved()) continue;
        CHECK_EQUAL(text_of(shop.run_fringe_search(problem, distances)), text_of(naive));
        CHECK_EQUAL(text_of(shop.run_fringe_search(problem, ZeroHeuristic())), text_of(naive));
        const bool can_list = for_each_goal_state(problem, 5000, [](const Arrangement&) {});
        if (can_list) CHECK_EQUAL(text_of(search_from_both_ends(problem, shop)), text_of(naive));
        met += shop.saw(Event::MetInTheMiddle) ? 1 : 0;
        unlisted += can_list ? 0 : 1;
      }
    });
  }
  CHECK(met > 1000 && unlisted < met / 10);
}

TEST(symmetric_trays_get_canonical_bitboards_and_are_solved_alike_by_every_generator) {
  std::map<Spot, int> reduced;  // by the most spots that the generator takes
  for_random_puzzles(
      900, Pieces::Symmetric, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        for (const int margin : {0, 3, 6}) {
          const Puzzle version = margin == 0 ? puzzle : centred(puzzle, margin);
          Workshop shop;
          shop.tuning.uses.rooms = shop.tuning.uses.hole_relay = false;
          CHECK_EQUAL(text_of(shop.solve(version, {metric})),
                      text_of(shifted(naive, {margin, margin})));
          const Spot spots = Problem(version, metric).floor.spots();
          reduced[spots <= 64    ? 64
                  : spots <= 128 ? 128
                                 : INT32_MAX] += shop.saw(Event::UsedSymmetry) ? 1 : 0;
        }
      });
  CHECK(reduced.at(64) > 300 && reduced.at(128) > 300 && reduced.at(INT32_MAX) == 0);
}

TEST(wall_round_a_puzzle_changes_nothing) {
  int reduced = 0;
  for_random_puzzles(
      200, Pieces::Symmetric, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        Workshop shop(kibibytes(640));  // less than four tables of the whole tray
        const Answer answer = shop.solve(walled_in(puzzle, {210, 200}, {7, 190}), {metric});
        CHECK_EQUAL(text_of(answer), text_of(shifted(naive, {7, 190})));
        reduced += shop.saw(Event::UsedSymmetry) ? 1 : 0;
      });
  CHECK(reduced > 60);
}

// Where the tables run out between a kind and its mirror image, the two get different distances.
TEST(a_heuristic_that_is_not_symmetric_gets_no_canonical_keys) {
  int refused = 0;
  for_random_puzzles(
      600, Pieces::Symmetric, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        const Problem problem(puzzle, metric);
        for (std::size_t tables = 0; tables < 4 && !problem.starts_solved(); ++tables) {
          Workshop shop;
          shop.tuning.distances.room = Bytes{tables * problem.floor.spots() * sizeof(MoveCount)};
          const DistanceHeuristic distances(problem, shop.resources);
          CHECK_EQUAL(text_of(shop.run_fringe_search(problem, distances)), text_of(naive));
          refused +=
              symmetries_respected_by(distances, problem).size() < Symmetry::all_of(problem).size()
                  ? 1
                  : 0;
        }
      });
  CHECK(refused > 170);
}

TEST(mirrored_pieces_behind_many_goals_in_the_largest_tray_are_solved) {
  const Puzzle puzzle =
      read_one_file(
          "15 4\nABCDEFGHIJKLMNO\n###############\n#####_____#####\n#####_#b#a#####\n\n"
          "ABCDEFGHIJKLMNO\n###############\n#####_____#####\n#####b#_#a#####\n")
          .puzzle;
  const Puzzle padded = walled_in(puzzle, {longest_side, longest_side}, {});
  CHECK_EQUAL(text_of(answer_of(solve(padded, {Metric::Step}))),
              "3,7>2,7 2,7>2,6 2,6>2,5 2,5>3,5 ");
}

TEST(a_search_on_several_threads_finds_the_naive_solution) {
  check_event(Event::SharedAmongThreads, "3 3\nabc\ndef\ng__\n\n__g\nfed\ncab\n", Metric::Path, 3);
}

TEST(a_race_that_the_bidirectional_search_wins_finds_the_naive_solution) {
  check_event(Event::MetInTheMiddle, "5 2\nabcde\nfgg__\n\nedcba\nfgg__\n", Metric::Path, 2);
}

TEST(the_maximum_is_exact) {
  for_random_puzzles(
      600, Pieces::AnyShapes, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        const auto length = static_cast<MoveCount>(naive ? naive->size() : 7);
        CHECK_EQUAL(text_of(answer_of(solve(puzzle, {metric, length}))), text_of(naive));
        if (length > 0) CHECK(!answer_of(solve(puzzle, {metric, length - 1})));
      });
}

TEST(threads_do_not_change_the_answer) {
  for (const char* name : {"warehouse", "two_holes", "fifteen_puzzle"}) {
    const Context context(name);
    const Puzzle puzzle = bundled(name);
    const Answer alone = answer_of(solve(puzzle, {Metric::Slide}, {1}));
    CHECK(alone);
    for (const unsigned threads : {2, 5}) {
      CHECK_EQUAL(text_of(answer_of(solve(puzzle, {Metric::Slide}, {threads}))), text_of(alone));
    }
  }
}

// Here the last iteration holds every order of 4 x 30 steps, and is broken off.
TEST(a_roomy_tray_is_solved_without_listing_all_its_solutions) {
  const Puzzle puzzle = read_blocks("40 40\n1 1 0 0\n1 2 0 3\n2 1 0 7\n2 2 0 10\n",
                                    "1 1 15 15\n1 2 15 18\n2 1 15 22\n2 2 15 25\n")
                            .puzzle;
  const Result result = solve(puzzle, {Metric::Step});
  CHECK_EQUAL(result.moves.size(), 120U);
  CHECK_EQUAL(text_of(std::vector(result.moves.begin(), result.moves.begin() + 3)),
              "0,0>0,1 0,1>0,2 0,2>1,2 ");
  CHECK(result.statistics.states < 1'000'000);
}

TEST(a_last_iteration_that_is_broken_off_still_gives_the_canonical_solution) {
  check_event(Event::BrokeOffIteration,
              "9 7\nabc______\n_________\n___#_____\n_________\n_________\n_________\n_________\n\n"
              "_________\n_________\n_________\n_________\n_________\n_________\n______abc\n",
              Metric::Step);
}

TEST(a_solution_far_deeper_than_the_stack_is_found) {
  constexpr int side = 401;
  Puzzle corridor{Grid<Terrain>({side, side}),
                  {Shape(Size{1, 1})},
                  {{ShapeId{}, {0, 0}}},
                  {{ShapeId{}, Cell{side - 1, side - 1}}}};
  for_each_cell(corridor.size(), [&](Cell cell) {
    if (cell.row % 2 == 1 && cell.column != (cell.row % 4 == 1 ? side - 1 : 0)) {
      corridor.tray[cell] = Terrain::Wall;
    }
  });
  const Result result = solve(corridor, {Metric::Step});
  CHECK_EQUAL(replay(corridor, Metric::Step, result.moves).size(), 201U * 400 + 400);
}

// Twenty pieces must each leave their start, which is more than the first sparse keys can list.
TEST(sparse_keys_grow_when_they_run_out) {
  std::string init = "30 30\n";
  std::string goal;
  for (int i = 0; i < 20; ++i) {
    init += "1 " + std::to_string(i + 1) + ' ' + std::to_string(i) + " 0\n";
    goal += "1 " + std::to_string(i + 1) + ' ' + std::to_string(i) + " 1\n";
  }
  for (const Aim aim : {Aim::Fewest, Aim::Any}) {
    Workshop shop;
    const Answer answer = shop.solve(read_blocks(init, goal).puzzle, {Metric::Step, {}, aim});
    CHECK(shop.saw(Event::WidenedKeys));
    CHECK_EQUAL(answer->size(), 20U);
    CHECK(aim == Aim::Any || answer->back() == Move{{19, 0}, {19, 1}});
  }
}

TEST(the_goal_that_walls_keep_tiles_from_is_one_that_is_still_empty) {
  const Result result = solve(*parse_puzzle("6 1\nRR_#R_\nR__#RR\ntiles: R\n").puzzle);
  CHECK_EQUAL(result.reason, "the walls keep the pieces from the goal at row 0, column 5");
}

TEST(a_goal_that_wants_missing_blocks_is_refused_with_the_reason) {
  const Result result = solve(read_blocks("3 3\n1 1 0 0\n", "1 2 0 0\n").puzzle, {Metric::Slide});
  CHECK(result.verdict == Verdict::Unsolvable);
  CHECK_EQUAL(result.reason, "the goal asks for 1 block of size 1x2, and the tray has 0");
}
