// -any: legal, complete, repeatable, and within the maximum.
#include <utility>

#include "puzzle/replay.h"
#include "search/strategies/greedy.h"
#include "search/strategies/planner.h"
#include "search/strategies/shorten.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// Thirty blocks of up to 4x4 on a 20x20 tray. The first three are to cross to the far side.
Puzzle roomy_tray(std::uint32_t seed) {
  Dice dice(seed);
  std::string init = "20 20\n3 3 0 0\n2 4 0 8\n4 2 0 17\n";
  for (int blocks = 3; blocks < 30;) {
    const int height = dice.between(1, 4);
    const int width = dice.between(1, 4);
    std::string more = init;
    for (const int number :
         {height, width, dice.between(0, 20 - height), dice.between(0, 20 - width)}) {
      more += std::to_string(number) + ' ';
    }
    try {
      read_blocks(more, "3 3 0 0", {BlockForm::Size});
      init = more + '\n';
      ++blocks;
    } catch (const InputError&) {
      continue;  // It overlaps another.
    }
  }
  return read_blocks(init, "3 3 17 17\n2 4 18 8\n4 2 16 0\n").puzzle;
}

std::string shortened(std::string_view puzzle_text, Metric metric, const std::vector<Move>& steps) {
  const Puzzle puzzle = read_one_file(puzzle_text).puzzle;
  Clock clock;
  return text_of(shorten(Problem(puzzle, metric), steps, clock));
}

}  // namespace

TEST(it_solves_just_the_solvable_puzzles) {
  for_random_puzzles(900, Pieces::AnyShapes,
                     [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
                       for (const Puzzle& version : for_every_generator(puzzle)) {
                         const Result result = solve(version, {metric, {}, Aim::Any});
                         CHECK_EQUAL(answer_of(result).has_value(), naive.has_value());
                         if (!naive) continue;
                         CHECK(replay(version, metric, result.moves).size() >= naive->size());
                         CHECK(!result.proved_fewest || result.moves.size() == naive->size());
                       }
                     });
}

TEST(it_keeps_to_gates_and_axes) {
  for_random_puzzles(400, Pieces::WithRules,
                     [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
                       const Answer answer = answer_of(solve(puzzle, {metric, {}, Aim::Any}));
                       CHECK_EQUAL(answer.has_value(), naive.has_value());
                       if (naive) CHECK(replay(puzzle, metric, *answer).size() >= naive->size());
                     });
}

TEST(the_exact_search_takes_over_when_the_greedy_one_runs_out_of_memory) {
  const Puzzle puzzle = bundled("red_donkey");
  Workshop tight(kibibytes(176));
  CHECK(!greedy_steps(puzzle, std::nullopt, tight.resources).is_decided());
  CHECK_EQUAL(tight.solve(puzzle, {Metric::Step, {}, Aim::Any})->size(), 116U);
}

TEST(it_respects_the_maximum) {
  const Puzzle puzzle = bundled("red_donkey");
  CHECK_EQUAL(
      replay(puzzle, Metric::Path, solve(puzzle, {Metric::Path, 81, Aim::Any}).moves).size(), 81U);
  CHECK(solve(puzzle, {Metric::Path, 80, Aim::Any}).verdict == Verdict::Unsolvable);
}

TEST(it_crosses_roomy_trays_the_same_way_every_time) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const Context context("seed " + std::to_string(seed));
    const Puzzle puzzle = roomy_tray(seed);
    const Metric metric = all_metrics[seed % all_metrics.size()];
    const Answer answer = answer_of(solve(puzzle, {metric, {}, Aim::Any}, {1}));
    CHECK(replay(puzzle, metric, *answer).size() < 1000);
    CHECK_EQUAL(text_of(answer_of(solve(puzzle, {metric, {}, Aim::Any}, {4}))), text_of(answer));
  }
}

TEST(a_plan_is_legal_for_any_shapes_and_so_is_its_shortened_form) {
  int plans = 0;
  for_random_puzzles(
      200, Pieces::WithRules, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        Workshop shop;
        const Outcome steps = naive ? plan(puzzle, shop.resources) : Outcome{};
        if (!steps.is_decided()) return;
        const std::vector<Move> moves = shorten(Problem(puzzle, metric), steps.moves, shop.clock);
        CHECK(replay(puzzle, metric, moves).size() <=
              replay(puzzle, Metric::Step, steps.moves).size());
        ++plans;
      });
  CHECK(plans > 50);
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

TEST(a_huge_piece_with_a_clear_way_needs_few_states) {
  const Puzzle puzzle =
      read_blocks("400 400\n200 200 0 0\n1 1 399 0\n", "200 200 200 200\n").puzzle;
  const Result result = solve(puzzle, {Metric::Step, {}, Aim::Any});
  CHECK_EQUAL(result.moves.size(), 400U);
  CHECK(result.statistics.states < 30'000);
}
