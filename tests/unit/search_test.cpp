// The whole search against the naive one: the same verdict and the very same moves.
#include "puzzle/replay.h"
#include "search/analysis/endings.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

Answer search_from_both_ends(const Problem& problem, MoveCount maximum, Workshop& shop) {
  return with_best_boards(problem, shop.resources, [&](const BoardMaker& make_board) {
    return run_out(*from_both_ends(problem, maximum, make_board, shop.resources));
  });
}

}  // namespace

TEST(every_board_finds_the_canonical_solution) {
  for (const Pieces pieces : {Pieces::AnyShapes, Pieces::Blocks}) {
    for_random_puzzles(900, pieces, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      for (const Puzzle& version : on_every_board(puzzle)) {
        const Result result = solve(version, {metric});
        CHECK_EQUAL(text_of(answer_of(result)), text_of(naive));
        CHECK_EQUAL(result.proved_fewest, naive.has_value());
      }
    });
  }
}

TEST(each_strategy_finds_it_whether_or_not_it_would_be_chosen) {
  for_random_puzzles(
      900, Pieces::AnyShapes, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        for (const Puzzle& version : on_every_board(puzzle)) {
          Workshop shop;
          const Problem problem(version, metric);
          const Distances distances(problem, shop.resources);
          CHECK(!distances.stranded_goal() || !naive);
          if (problem.starts_solved() || distances.stranded_goal()) continue;
          CHECK_EQUAL(text_of(search_from_start(problem, shop)), text_of(naive));
          if (!for_each_ending(problem, 5000, [](const Arrangement&) {})) continue;
          const auto length = static_cast<MoveCount>(naive ? naive->size() : 1000);
          CHECK_EQUAL(text_of(search_from_both_ends(problem, length, shop)), text_of(naive));
          CHECK(!search_from_both_ends(problem, length - 1, shop));
        }
      });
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
  const Puzzle puzzle = read_ascii(
                            "7 6\na_b_c__\n_______\n___#___\n_______\n_______\n_______\n\n"
                            "_______\n_______\n_______\n_______\n_______\n____cba\n")
                            .puzzle;
  CHECK_EQUAL(text_of(answer_of(solve(puzzle, {Metric::Step}))),
              text_of(naive_search(puzzle, Metric::Step).moves));
}

TEST(a_solution_far_deeper_than_the_stack_is_found) {
  constexpr int side = 401;
  Puzzle corridor{Grid<bool>({side, side}),
                  {Shape(Size{1, 1})},
                  {{ShapeId{}, {0, 0}}},
                  {{ShapeId{}, {side - 1, side - 1}}}};
  for_each_cell(corridor.size(), [&](Cell cell) {
    corridor.walls[cell] = cell.row % 2 == 1 && cell.column != (cell.row % 4 == 1 ? side - 1 : 0);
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
  const Result result = solve(read_blocks(init, goal).puzzle, {Metric::Step});
  CHECK_EQUAL(result.moves.size(), 20U);
  CHECK(result.moves.back() == Move{{19, 0}, {19, 1}});
}

TEST(a_goal_that_wants_missing_blocks_is_refused_with_the_reason) {
  const Result result = solve(read_blocks("3 3\n1 1 0 0\n", "1 2 0 0\n").puzzle, {Metric::Slide});
  CHECK(result.verdict == Verdict::Unsolvable);
  CHECK_EQUAL(result.reason, "the goal asks for 1 block of size 1x2, and the tray has 0");
}
