// Each Event has a fixed puzzle, in tests/events, on which it must occur while the search gives the
// naive search's answer. A path that depends on the heuristic has one for each heuristic, and again
// for a goal with a choice of places. Nothing here is drawn at random, or timed.
#include <set>

#include "core/position.h"
#include "search/census/all_starts.h"
#include "search/census/solution_list.h"
#include "search/disk/on_disk.h"
#include "support/scratch_folder.h"
#include "support/searching.h"
#include "support/shrinking.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

enum class Ask : std::uint8_t {
  Fewest,
  Simplifying,
  OnThreads,
  InLittleMemory,
  WithCheckpoint,
  Any,
  Solutions,
  AllStarts
};

// Walls round the puzzle call for the wider move generators.
enum class Tray : std::uint8_t { AsIs, Over64, Over128 };

struct Case {
  std::string file;
  Tray tray;
  Ask ask;
  int percent;  // see `shrunk_evenly`
  std::set<Twist> twists;
  HeuristicChoice choice = HeuristicChoice::Auto;
};

// Each run is stopped after twice the effort of the one before.
Answer solve_on_disk(const Puzzle& puzzle, const Question& question, Workshop& shop) {
  const ScratchFolder folder;
  for (Effort allowed = 100;; allowed *= 2) {
    Checkpoint checkpoint(folder.path(), Subject{}, Seconds{1e6});
    ProgressLog log(shop.clock, shop.counters);
    const Outcome outcome = inspect_and_search(Problem(puzzle, question.metric), question, log,
                                               shop.resources, OnDisk{checkpoint, allowed});
    if (outcome.is_decided()) return answer_of(outcome);
    checkpoint.commit();
  }
}

void ask_and_check(const Case& one, const Puzzle& puzzle, Workshop& shop) {
  constexpr std::size_t most_positions = 20'000;
  const Metric metric = puzzle.metric;
  const NaiveResult naive = naive_search(puzzle, metric, most_positions);
  CHECK(naive.finished);
  if (one.ask == Ask::Any) {
    const Answer answer = shop.solve(puzzle, {.aim = Aim::Any});
    CHECK(answer && replay(puzzle, metric, *answer).size() >= naive.moves.value().size());
  } else if (one.ask == Ask::Solutions) {
    const NaiveSolutions all = naive_solutions(puzzle, metric, most_positions, 300).value();
    Solutions found;
    find_solutions(puzzle, {metric}, all.first.size() + (all.are_all ? 1 : 0), found, shop.log,
                   shop.resources);
    CHECK(found == all.first);
  } else if (one.ask == Ask::AllStarts) {
    const Problem problem(puzzle, metric, Starts::All);
    const StartsCensus all = naive_all_starts(puzzle, metric, most_positions).value();
    CHECK(all.by_fewest == AllStarts(problem, shop.log, shop.resources).census().by_fewest);
  } else {
    const Question question{.metric = metric, .heuristic = one.choice};
    shop.simplifies = one.ask == Ask::Simplifying;
    CHECK_EQUAL(text_of(one.ask == Ask::WithCheckpoint ? solve_on_disk(puzzle, question, shop)
                                                       : shop.solve(puzzle, question)),
                text_of(naive.moves));
  }
}

std::unique_ptr<Workshop> run_case(const Case& one) {
  const Puzzle small = read_inputs({{"tests/events/" + one.file + ".txt"}}).puzzle;
  Puzzle puzzle = one.tray == Tray::AsIs     ? small
                  : one.tray == Tray::Over64 ? centred(small, 2)
                                             : stretched(small, {12, 12});
  puzzle.metric = small.metric;
  auto shop = std::make_unique<Workshop>(
      one.ask == Ask::InLittleMemory ? kibibytes(256) : mebibytes(200),
      one.ask == Ask::OnThreads ? 2 : 1, shrunk_evenly(puzzle, one.percent, one.twists));
  ask_and_check(one, puzzle, *shop);
  return shop;
}

// A case, and the events that must occur in it under each heuristic.
struct Expectation {
  Case one;
  std::vector<std::pair<std::optional<HeuristicId>, std::vector<Event>>> events;
};

using enum Ask;
using enum Event;
using enum Tray;
using enum Twist;
constexpr auto whichever = std::nullopt;
constexpr auto none = HeuristicId::None;
constexpr auto distances = HeuristicId::Distances;
constexpr auto patterns = HeuristicId::Patterns;
constexpr auto holes = HeuristicId::Holes;
constexpr auto tiles = HeuristicId::Tiles;

const std::vector<Expectation> with_fixed_goals{
    {{"all_goals_1", Over128, Solutions, 10, {EagerWalk}},
     {{whichever, {Simplified, ListedBySearches, SkippedOtherOrders}},
      {patterns, {BrokeOffIteration}}}},
    {{"all_goals_1", Over64, Solutions, 50, {RaceEarly}}, {{whichever, {ListedByMarks}}}},
    {{"crowded_1", AsIs, WithCheckpoint, 0, {}, HeuristicChoice::None},
     {{none, {UsedSymmetry, SearchedOnDisk, NarrowedRange, Resumed, WalkedWithMarks}}}},
    {{"crowded_2", Over128, OnThreads, 0, {}}, {{holes, {SharedAmongThreads}}}},
    {{"few_goals_1", AsIs, Fewest, 10, {RaceEarly, LateDatabases, EagerWalk}},
     {{whichever, {MetInTheMiddle}}}},
    {{"few_goals_1", Over64, Any, 50, {}},
     {{whichever, {SolvedByPlanner, SolvedByBeam, ShortenedWindow}}}},
    {{"few_goals_1", Over64, OnThreads, 50, {RaceEarly, EagerWalk}},
     {{none, {SharedAmongThreads}},
      {distances, {SharedAmongThreads}},
      {patterns, {SharedAmongThreads}}}},
    {{"gates_1", Over128, InLittleMemory, 10, {LateDatabases, ShortWalks}},
     {{whichever, {WentOnAlone}},
      {distances,
       {WidenedKeys, GrewTable, PurgedTable, DroppedStaleEntry, SpilledToDisk, WalkedWithMarks,
        WalkedWithMixedBatch}}}},
    {{"gates_1", Over128, InLittleMemory, 10, {ShortWalks}}, {{patterns, {WidenedKeys}}}},
    {{"gates_1", Over64, Fewest, 50, {LateDatabases, FewTables}},
     {{none, {UsedDoubleWords}}, {distances, {UsedDoubleWords, Raced}}}},
    {{"gates_2", Over64, Fewest, 10, {FewTables, ShortWalks}},
     {{patterns, {UsedDoubleWords}}, {holes, {UsedDoubleWords}}}},
    {{"roomy_2", Over128, WithCheckpoint, 10, {}}, {{distances, {Resumed}}}},
    {{"symmetric_1", AsIs, Simplifying, 50, {LateDatabases, FewTables, EagerWalk}},
     {{distances, {BrokeOffIteration}}}},
    {{"symmetric_1", AsIs, WithCheckpoint, 50, {ShortLists}},
     {{distances, {UsedSymmetry, SearchedOnDisk, NarrowedRange}},
      {patterns, {UsedSymmetry, SearchedOnDisk, NarrowedRange, Resumed}},
      {holes, {UsedSymmetry, SearchedOnDisk, NarrowedRange, Resumed, WalkedWithMarks}}}},
    {{"tiles_1", AsIs, Any, 50, {RaceEarly, LateDatabases}}, {{whichever, {SolvedByBeam}}}},
    {{"tiles_1", AsIs, Fewest, 50, {RaceEarly, LateDatabases}},
     {{tiles, {StrengthenedPruning, CountedAllMoves}}}},
    {{"tiles_1", AsIs, OnThreads, 10, {RaceEarly}}, {{tiles, {SharedAmongThreads}}}},
    {{"tiles_2", Over64, Simplifying, 50, {}}, {{tiles, {StrengthenedHeuristic}}}},
    {{"unsolvable_1", Over128, Fewest, 10, {RaceEarly, EagerWalk, ShortWalks}},
     {{holes, {WalkedWithMixedBatch, BrokeOffIteration}}}},
    {{"unsolvable_1", Over128, InLittleMemory, 10, {RaceEarly, ShortWalks}},
     {{none, {UsedSparseKeys, GrewTable, PurgedTable, SpilledToDisk, Raced}},
      {distances, {UsedSparseKeys, StrengthenedHeuristic}},
      {patterns,
       {UsedSparseKeys, GrewTable, PurgedTable, DroppedStaleEntry, SpilledToDisk, Raced,
        StrengthenedHeuristic}},
      {holes,
       {UsedSparseKeys, WidenedKeys, GrewTable, PurgedTable, DroppedStaleEntry, SpilledToDisk,
        Raced, StrengthenedHeuristic}}}},
    {{"unsolvable_1", Over128, InLittleMemory, 10, {ShortWalks}},
     {{patterns, {WalkedWithMarks, WalkedWithMixedBatch}}}},
    {{"unsolvable_1", Over64, AllStarts, 10, {}}, {{whichever, {CountedAllStarts}}}},
    {{"unsolvable_3", AsIs, Fewest, 10, {}}, {{whichever, {FoundDeadlock}}}},
    {{"unsolvable_3", Over128, InLittleMemory, 0, {EagerWalk}, HeuristicChoice::None},
     {{none, {WidenedKeys, ExhaustedPositions}}}},
    {{"unsolvable_4", AsIs, InLittleMemory, 10, {}}, {{holes, {ExhaustedPositions}}}},
    {{"unsolvable_5", Over128, Simplifying, 10, {}}, {{whichever, {RefutedBySimplifying}}}},
    {{"unsolvable_6", AsIs, Fewest, 50, {}}, {{patterns, {ExhaustedPositions}}}},
    {{"unsolvable_6", Over128, Simplifying, 0, {RaceEarly, FewTables, EagerWalk}},
     {{distances, {ExhaustedPositions}}}},
    {{"walled_tiles_2", Over64, Any, 0, {RaceEarly}},
     {{whichever, {SolvedByWidth, AddedNoveltyLevels}}}},
};

const std::vector<Expectation> with_choices{
    {{"crowded_choice_1", Over64, Any, 50, {}},
     {{whichever, {SolvedByPlanner, ShortenedWindow}},
      {distances, {UsedDoubleWords}},
      {patterns, {UsedDoubleWords}}}},
    {{"few_goals_choice_1", AsIs, InLittleMemory, 10, {RaceEarly, EagerWalk, ShortWalks}},
     {{whichever, {WentOnAlone}}, {patterns, {BrokeOffIteration}}}},
    {{"few_goals_choice_1", AsIs, OnThreads, 10, {RaceEarly}},
     {{none, {SharedAmongThreads}},
      {patterns, {SharedAmongThreads}},
      {holes, {SharedAmongThreads}}}},
    {{"few_goals_choice_1", AsIs, Simplifying, 10, {RaceEarly, FewTables, ShortWalks}},
     {{none, {GrewTable, PurgedTable, SpilledToDisk, Raced}},
      {distances, {GrewTable, PurgedTable, StrengthenedHeuristic}},
      {patterns,
       {GrewTable, PurgedTable, DroppedStaleEntry, SpilledToDisk, WalkedWithMarks,
        WalkedWithMixedBatch, Raced, StrengthenedHeuristic}},
      {holes, {GrewTable, PurgedTable, DroppedStaleEntry, SpilledToDisk, StrengthenedHeuristic}}}},
    {{"few_goals_choice_1", Over128, Any, 10, {RaceEarly}}, {{whichever, {SolvedBySubgoals}}}},
    {{"few_goals_choice_1", Over128, Fewest, 50, {RaceEarly, ShortWalks}},
     {{patterns, {WidenedKeys}}, {holes, {WalkedWithMarks, Raced}}}},
    {{"few_goals_choice_1", Over64, InLittleMemory, 50, {}}, {{none, {UsedDoubleWords}}}},
    {{"gates_choice_1", Over64, Fewest, 10, {}}, {{holes, {UsedDoubleWords}}}},
    {{"rush_hour_choice_1", AsIs, Solutions, 0, {}},
     {{whichever, {SkippedOtherOrders}}, {distances, {BrokeOffIteration}}}},
    {{"tiles_choice_1", AsIs, Solutions, 50, {}},
     {{tiles, {StrengthenedHeuristic, CountedAllMoves}}}},
    {{"tiles_choice_2", Over128, WithCheckpoint, 50, {RaceEarly, ShortLists}},
     {{distances, {UsedSparseKeys, WidenedKeys, SearchedOnDisk, NarrowedRange}},
      {patterns, {UsedSparseKeys, SearchedOnDisk, NarrowedRange, Resumed}},
      {holes, {UsedSparseKeys, WidenedKeys, SearchedOnDisk, NarrowedRange, Resumed}}}},
    {{"tiles_choice_2", AsIs, OnThreads, 50, {ShortWalks}}, {{tiles, {SharedAmongThreads}}}},
    {{"unsolvable_choice_1",
      AsIs,
      WithCheckpoint,
      0,
      {ShortWalks, ShortLists},
      HeuristicChoice::None},
     {{none, {UsedSymmetry, SearchedOnDisk, NarrowedRange, Resumed, WalkedWithMarks}}}},
    {{"unsolvable_choice_1", AsIs, WithCheckpoint, 10, {LateDatabases, EagerWalk}},
     {{distances, {Resumed}}}},
    {{"unsolvable_choice_1", Over128, Solutions, 50, {EagerWalk}},
     {{whichever, {Simplified, ListedBySearches}},
      {distances, {UsedSymmetry}},
      {patterns, {UsedSymmetry}},
      {holes, {UsedSymmetry, WalkedWithMixedBatch, BrokeOffIteration}}}},
    {{"unsolvable_choice_1", Over128, Solutions, 50, {RaceEarly}}, {{whichever, {ListedByMarks}}}},
    {{"unsolvable_choice_3", AsIs, Any, 50, {RaceEarly, FewTables}},
     {{whichever, {SolvedByWidth, ImprovedSolution}}}},
    {{"unsolvable_choice_3", Over128, AllStarts, 0, {}}, {{whichever, {CountedAllStarts}}}},
    {{"unsolvable_choice_3", Over128, InLittleMemory, 10, {RaceEarly, LateDatabases, ShortWalks}},
     {{none, {UsedSparseKeys, WidenedKeys}},
      {distances,
       {DroppedStaleEntry, SpilledToDisk, WalkedWithMarks, WalkedWithMixedBatch, Raced}}}},
    {{"unsolvable_choice_4", AsIs, Simplifying, 50, {EagerWalk}, HeuristicChoice::None},
     {{none, {ExhaustedPositions}}}},
    {{"unsolvable_choice_4", Over128, Fewest, 10, {RaceEarly, LateDatabases, EagerWalk}},
     {{distances, {ExhaustedPositions}}}},
    {{"unsolvable_choice_4", Over128, Fewest, 10, {}}, {{holes, {ExhaustedPositions}}}},
    {{"unsolvable_choice_4", Over128, OnThreads, 0, {RaceEarly, LateDatabases}},
     {{distances, {SharedAmongThreads}}}},
    {{"unsolvable_choice_5", Over128, Simplifying, 50, {}}, {{whichever, {FoundDeadlock}}}},
    {{"unsolvable_choice_6", Over128, Solutions, 50, {}}, {{whichever, {RefutedBySimplifying}}}},
    {{"unsolvable_choice_7", AsIs, Fewest, 50, {}}, {{patterns, {ExhaustedPositions}}}},
    {{"unsolvable_choice_8", AsIs, Any, 0, {EagerWalk}},
     {{whichever, {AddedNoveltyLevels, SolvedByBeam}}}},
};

void check_events(const std::vector<Expectation>& expectations) {
  for (const auto& [one, by_heuristic] : expectations) {
    const Context context(one.file + ", question " + std::to_string(index_of(one.ask)));
    const std::unique_ptr<Workshop> shop = run_case(one);
    for (const auto& [heuristic, events] : by_heuristic) {
      for (const Event event : events) {
        const Context which("event " + std::to_string(index_of(event)));
        CHECK((heuristic ? shop->counters.times(event, *heuristic) : shop->counters.times(event)) >
              0);
      }
    }
  }
}

}  // namespace

TEST(each_heuristic_meets_each_method) { check_events(with_fixed_goals); }

TEST(so_they_do_for_goals_with_a_choice_of_places) { check_events(with_choices); }

TEST(no_event_lacks_a_puzzle) {
  // These have theirs in search_test, checkpoint_test, tiles_test, database_cache_test, study_test,
  // generate_test, regression_test, shortcuts_test and any_methods_test.
  std::set<Event> met{
      SkippedFinishedBranches, DroppedMirroredStart, ReusedDatabases,  ReusedSweep, RatedBySweeps,
      RatedBySolving,          WalkedFromDraft,      TookOffIdlePiece, Dived,       SolvedByRooms,
      SolvedByRelay,           SolvedByRegression,   DroppedRoutes,    FinishedBeam};
  for (const auto* const cases : {&with_fixed_goals, &with_choices}) {
    for (const Expectation& expectation : *cases) {
      for (const auto& [heuristic, events] : expectation.events)
        met.insert(events.begin(), events.end());
    }
  }
  CHECK_EQUAL(met.size(), index_of(Event::Last) + 1);
}
