// The whole search against the naive one with the thresholds as shipped, on puzzles that are large
// enough to pass them.
#include "support/searching.h"
#include "support/trial.h"

using namespace sliding_block;
using namespace sliding_block::test;

TEST(the_search_is_right_at_mid_size) { CHECK(!run_trials(16, Scale::AsShipped).solvable.empty()); }

TEST(so_it_is_on_crowded_trays_with_one_goal) {
  static_assert(index_of(Family::OneGoalCrowded) == 0);
  CHECK(!run_trials(6, Scale::AsShipped, family_names.size()).solvable.empty());
}

TEST(bundled_puzzles_pass_the_thresholds) {
  if (tries_only_threads) return;
  const auto check = [](const char* name, std::size_t fewest, HeuristicId heuristic,
                        std::initializer_list<Event> events, HeuristicChoice choice = {}) {
    Workshop shop(mebibytes(heuristic == HeuristicId::Holes ? 48 : 500), 2);
    CHECK_EQUAL(shop.solve(bundled(name), {.heuristic = choice}).value().size(), fewest);
    for (const Event event : events) {
      const Context context(name + (", event " + std::to_string(index_of(event))));
      CHECK(shop.counters.times(event, heuristic) > 0);
    }
  };
  using enum Event;
  check("eight_puzzle", 23, HeuristicId::None, {SharedAmongThreads, GrewTable},
        HeuristicChoice::None);
  check("climb_12", 110, HeuristicId::Holes, {WalkedWithMarks, SpilledToDisk});
  check("full_goal", 59, HeuristicId::Distances, {StrengthenedHeuristic, GrewTable});
  check("two_holes", 31, HeuristicId::Distances, {SharedAmongThreads}, HeuristicChoice::Distance);
}

// The walk meets so many dead ends here that it takes positions of different estimates together.
TEST(the_hole_database_serves_a_mixed_batch) {
  const Puzzle puzzle = read_one_file(
                            "5 "
                            "6\nXaabc\ndefgh\ndi_jk\nlimno\npqrss\ntu_vw\n\n_____\n_____\n_____\n__"
                            "___\n___X_\n_____\n")
                            .puzzle;
  Workshop shop;
  shop.tuning.reconstruction.percent_open_if_roomy = 0;
  CHECK_EQUAL(text_of(shop.solve(puzzle, {})), text_of(naive_search(puzzle, Metric::Step).moves));
  CHECK(shop.counters.times(Event::WalkedWithMixedBatch, HeuristicId::Holes) > 0);
}
