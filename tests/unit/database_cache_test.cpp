// Searches that share pattern databases must give the same answers as they do alone.
#include "search/heuristics/database_cache.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// The same tray and goal, with the start moved by a random walk.
Puzzle walked(Puzzle puzzle, Random& random) {
  Anchors anchors = start_of(puzzle);
  for (int step = 0; step < 30; ++step) {
    const std::vector<Move> moves = naive_moves(puzzle, anchors, Metric::Step);
    anchors = after(anchors, moves[random.between(0, static_cast<int>(moves.size()) - 1)]);
  }
  for (std::size_t i = 0; i < anchors.size(); ++i) puzzle.pieces[i].anchor = anchors[i];
  return puzzle;
}

// Solves the puzzle with the cache, checks the answer, and returns whether any database was reused.
bool reuses(const Puzzle& puzzle, Metric metric, DatabaseCache& cache, MemoryBudget& budget) {
  Workshop shop;
  const Outcome outcome = inspect_and_search(Problem(puzzle, metric), {metric}, shop.log,
                                             shop.resources.with(budget), InMemory{&cache});
  CHECK_EQUAL(text_of(answer_of(outcome)), text_of(Workshop().solve(puzzle, {metric})));
  return shop.saw(Event::ReusedDatabases);
}

}  // namespace

TEST(puzzles_with_one_tray_and_goal_share_databases) {
  for (const char* name : {"eight_puzzle", "two_holes"}) {
    const Context context(name);
    Random random(1);
    MemoryBudget budget(mebibytes(1024));
    DatabaseCache cache;
    int reused = 0;
    for (int count = 0; count < 4; ++count)
      reused += reuses(walked(bundled(name), random), Metric::Step, cache, budget) ? 1 : 0;
    CHECK(reused >= 2);
  }
}

TEST(a_database_is_reused_only_for_its_own_tray_goal_metric_and_abstraction) {
  MemoryBudget budget(mebibytes(1));
  const AdditiveSet additive_set{
      std::make_shared<PatternDatabase>(PatternDatabase{{}, {}, Buffer<Word>(budget)})};
  const auto is_cached = [&](const char* text, Metric metric, AbstractionId abstraction) {
    const Puzzle first = read_one_file("3 2\nabb\nc__\n___\n__a\n").puzzle;
    const Puzzle second = read_one_file(text).puzzle;
    DatabaseCache cache;
    cache.ask(Problem(first, Metric::Step), AbstractionId::Projection, 100, {});
    cache.put(Problem(first, Metric::Step), AbstractionId::Projection, {additive_set});
    return !cache.ask(Problem(second, metric), abstraction, 1, {}).additive_sets.empty();
  };
  const char* const another_start = "3 2\nc_a\nbb_\n___\n__a\n";
  CHECK(is_cached(another_start, Metric::Step, AbstractionId::Projection));
  CHECK(!is_cached(another_start, Metric::Path, AbstractionId::Projection));
  CHECK(!is_cached(another_start, Metric::Step, AbstractionId::TilesCountingOwnMoves));
  for (const char* text : {"3 2\nabb\nc__\n___\n_a_\n", "3 2\nabb\nc#_\n___\n__a\n",
                           "3 2\nabb\ncd_\n___\n__a\n", "3 2\nabb\nc__\n___\n__a\nlengthwise\n"})
    CHECK(!is_cached(text, Metric::Step, AbstractionId::Projection));
}
