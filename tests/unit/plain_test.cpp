// The plain search against the naive one, with which it shares no code.
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

Result solve_plainly(const Puzzle& puzzle, Metric metric, std::optional<MoveCount> maximum = {},
                     const Limits& limits = {}) {
  return solve(puzzle, {metric, maximum, Aim::Fewest, Search::Plain}, limits);
}

}  // namespace

TEST(it_finds_the_canonical_solution_or_proves_that_there_is_none) {
  for (const Pieces pieces :
       {Pieces::AnyShapes, Pieces::Blocks, Pieces::WithRules, Pieces::Symmetric}) {
    for_random_puzzles(300, pieces, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      const Result result = solve_plainly(puzzle, metric);
      CHECK_EQUAL(text_of(answer_of(result)), text_of(naive));
      CHECK_EQUAL(result.proved_fewest, naive.has_value());
      if (!naive || naive->empty()) return;
      const auto length = static_cast<MoveCount>(naive->size());
      CHECK(answer_of(solve_plainly(puzzle, metric, length)));
      CHECK(!answer_of(solve_plainly(puzzle, metric, length - 1)));
    });
  }
}

// Without its table it would try 2^n sequences at each bound n, and never end.
TEST(it_visits_each_of_the_twelve_positions_of_a_ring_once_in_an_iteration) {
  const Puzzle ring = read_one_file("2 2\nab\nc_\n\nba\nc_\n").puzzle;
  const Result result = solve_plainly(ring, Metric::Step, {}, {.plain_visits = 8 * 12 * 2});
  CHECK(result.verdict == Verdict::Unsolvable);
  CHECK_EQUAL(result.statistics.states, 12U);
}

TEST(it_gives_up_at_a_limit_with_a_true_bound) {
  const Result result =
      solve_plainly(bundled("red_donkey"), Metric::Step, {}, {.plain_visits = 5000});
  CHECK(result.verdict == Verdict::Undecided);
  CHECK(result.lower_bound > 10 && result.lower_bound < 116);
}
