// Tests searches that select and use pattern databases. The values of the heuristics are tested in
// heuristics_test.cpp.
#include "search/heuristics/pattern_heuristic.h"

#include <array>

#include "search/exact/race.h"
#include "search/heuristics/pattern_selection.h"
#include "search/heuristics/projection.h"
#include "search/model/reasons.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// Returns nothing if a pattern is deadlocked.
Answer search_with_databases(const Problem& problem, EntryCount effort, Workshop& shop,
                             int& searches) {
  const Projection abstraction(problem, shop.resources);
  PatternSelector selector(problem, abstraction, shop.resources);
  std::vector<AdditiveSet> additive_sets =
      selector.choose(effort, {3, 3}, std::array{problem.start()});
  if (selector.deadlocked_pattern()) return std::nullopt;
  searches += additive_sets.empty() ? 0 : 1;
  return shop.run_fringe_search(
      problem, PatternHeuristic(problem, std::move(additive_sets), shop.resources));
}

void check_deadlock(const Puzzle& puzzle, std::string_view reason) {
  for (const Aim aim : {Aim::Fewest, Aim::Any}) {
    const Result result = solve(puzzle, {.metric = Metric::Slide, .aim = aim});
    CHECK(result.verdict == Verdict::Unsolvable);
    CHECK_EQUAL(result.reason, reason);
    CHECK(result.statistics.states < 200'000);
  }
}

}  // namespace

TEST(with_databases_every_generator_finds_the_canonical_solution) {
  int searches = 0;
  for (const Pieces pieces :
       {Pieces::AnyShapes, Pieces::Blocks, Pieces::WithRules, Pieces::Symmetric}) {
    for_random_puzzles(240, pieces, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      for (const Puzzle& version : for_every_generator(puzzle)) {
        Workshop shop;
        const Problem problem(version, metric);
        if (problem.starts_solved() || missing_blocks(problem)) continue;
        CHECK_EQUAL(text_of(search_with_databases(problem, 1'000'000, shop, searches)),
                    text_of(naive));
      }
    });
  }
  CHECK(searches > 500);
}

TEST(a_search_that_starts_again_with_databases_finds_the_naive_solution) {
  const Puzzle puzzle = read_one_file("9 2\nabc____de\n___###___\n\nde____abc\n___###___\n").puzzle;
  const NaiveResult naive = naive_search(puzzle, Metric::Step);
  CHECK(naive.finished);
  const Problem problem(puzzle, Metric::Step);
  for (const unsigned threads : {1U, 3U}) {
    Workshop shop(mebibytes(1024), threads);
    Ladder ladder(problem, std::make_shared<DistanceHeuristic>(problem, shop.resources),
                  projections_of(problem, shop.resources),
                  {.next_patterns = shop.tuning.databases.first_patterns}, nullptr, shop.resources);
    Race race(problem, std::move(ladder), Race::Ways::Forward, {}, shop.resources);
    const Answer answer = shop.run(race);
    CHECK_EQUAL(text_of(answer), text_of(naive.moves));
    CHECK(shop.saw(Event::StrengthenedHeuristic));
  }
}

TEST(the_memory_limit_does_not_change_the_solution) {
  const Puzzle puzzle =
      read_one_file("5 5\nabcde\n_____\n_____\n_____\n_____\n\nedcba\n_____\n_____\n_____\n_____\n")
          .puzzle;
  Workshop roomy;
  const Answer answer = roomy.solve(puzzle, {Metric::Slide});
  CHECK(roomy.saw(Event::StrengthenedHeuristic));
  Workshop tight(mebibytes(24), 2);
  CHECK_EQUAL(text_of(tight.solve(puzzle, {Metric::Slide})), text_of(answer));
  CHECK(tight.saw(Event::StrengthenedHeuristic));
}

TEST(an_easy_puzzle_builds_no_database) {
  Workshop shop;
  CHECK(shop.solve(bundled("l_pieces"), {Metric::Step}).has_value());
  CHECK_EQUAL(shop.counters.entries_built.load(), 0U);
}

TEST(pieces_that_cannot_pass_each_other_are_named_at_once) {
  check_deadlock(
      read_one_file("5 7\nxxx__\n_a_b_\n__c__\n_d_e_\n__f__\n_g___\n__yyy\n\n"
                    "yyy__\n_g_f_\n__e__\n_d_c_\n__b__\n_a___\n__xxx\n")
          .puzzle,
      "'x' and 'y' cannot get past each other to the goal, even with no other piece on the tray");
}

TEST(a_deadlock_may_include_a_piece_without_a_goal) {
  check_deadlock(
      read_blocks("9 7\n1 1 0 0\n2 2 0 2\n1 7 3 0\n1 2 5 0\n2 1 5 3\n1 3 8 0\n3 1 5 6\n2 3 0 4\n",
                  "2 2 7 0\n1 1 0 6\n")
          .puzzle,
      "the 1x7 block (row 3, column 0) and the 2x2 block (row 0, column 2) cannot get past each "
      "other to the goal, even with no other piece on the tray");
}
