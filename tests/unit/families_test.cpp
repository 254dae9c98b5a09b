// The whole search against the naive one, on every family of puzzles, and the proof that this took
// each heuristic down each path that it can take.
#include "support/check.h"
#include "support/trial.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

constexpr auto none = HeuristicId::None;
constexpr auto distances = HeuristicId::Distances;
constexpr auto patterns = HeuristicId::Patterns;
constexpr auto holes = HeuristicId::Holes;
constexpr auto tiles = HeuristicId::Tiles;

// The checked builds of the sanitizers are over ten times slower. Under the address sanitizer the
// tests therefore run a quarter of the trials, and leave the coverage to the ordinary build.
#ifdef __SANITIZE_ADDRESS__
constexpr std::uint32_t trials = 240;
constexpr bool checks_coverage = false;
#else
constexpr std::uint32_t trials = 960;
constexpr bool checks_coverage = !tries_only_threads;
#endif

void check_each_heuristic_met_each_method(const Coverage& coverage) {
  CHECK(coverage.unsolvable > 20 && coverage.too_large < 100 && coverage.out_of_memory > 20);
  check_met(coverage, {none, distances, patterns, holes},
            {Event::UsedSymmetry, Event::UsedDoubleWords, Event::UsedSparseKeys, Event::WidenedKeys,
             Event::SharedAmongThreads, Event::GrewTable, Event::SweptTable, Event::SpilledToDisk,
             Event::ExhaustedPositions, Event::WalkedWithMarks, Event::Raced});
  check_met(coverage, {distances, patterns, holes},
            {Event::DroppedStaleEntry, Event::WalkedWithMixedBatch, Event::WalkedInParts,
             Event::BrokeOffIteration});
  check_met(coverage, {patterns, holes}, {Event::ExpandedInParts});
  check_met(coverage, {none, distances, patterns, holes},
            {Event::SearchedOnDisk, Event::NarrowedRange, Event::Resumed});
  check_met(coverage, {none, distances, patterns, holes, tiles}, {Event::StrengthenedHeuristic});
  check_met(coverage, {tiles},
            {Event::SharedAmongThreads, Event::StrengthenedPruning, Event::CountedAllMoves});
  for (const Event event :
       {Event::Simplified, Event::RefutedBySimplifying, Event::MetInTheMiddle, Event::WentOnAlone,
        Event::FoundDeadlock, Event::SolvedByPlanner, Event::SolvedBySubgoals, Event::SolvedByWidth,
        Event::AddedNoveltyLevels, Event::SolvedByBeam, Event::ImprovedSolution,
        Event::ShortenedWindow, Event::ListedByMarks, Event::ListedBySearches,
        Event::CountedAllStarts}) {
    const Context context("event " + std::to_string(index_of(event)));
    CHECK(coverage.saw(event));
  }
}

}  // namespace

TEST(with_shrunk_thresholds_each_heuristic_meets_each_method) {
  const Coverage coverage = run_trials(trials, Scale::Shrunk);
  if (!checks_coverage) return;
  CHECK_EQUAL(coverage.solvable.size(), family_names.size());
  check_met(coverage, {patterns}, {Event::MetAtSeveralDepths});
  check_each_heuristic_met_each_method(coverage);
}

TEST(so_they_do_for_goals_with_a_choice_of_places) {
  const Coverage coverage = run_trials(trials, Scale::Shrunk, 1, Goals::WithChoices);
  if (!checks_coverage) return;
  CHECK(!coverage.solvable.contains(Family::Blocks));
  CHECK(coverage.solvable.size() + 2 >= family_names.size());
  check_each_heuristic_met_each_method(coverage);
}
