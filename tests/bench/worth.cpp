// worth [WORD]: prints what each optimisation is worth, or each whose name has the word. A row
// compares the search without it to the usual one, on a generated family that it should help.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "bench/generated.h"
#include "search/census/solution_list.h"
#include "search/generate/scramble.h"
#include "search/solve.h"
#include "system/limit_reached.h"

namespace {

using namespace sliding_block;
using namespace sliding_block::bench;

enum class Ask : std::uint8_t { Fewest, Unguided, Any, Solutions, Scramble };

// Some puzzles, and a question about each. They are the first of the family that are answered
// within the limits, and that take enough effort to be timed.
struct Workload {
  Family family;
  Ask ask = Ask::Fewest;
  Metric metric = Metric::Step;
  Bytes memory = mebibytes(4096);
  Effort least_effort = 1 << 17;
  Seconds limit{3};
  std::size_t puzzles = 8;
  std::vector<std::uint32_t> seeds{};  // to try, where it would take long to try them all
};

struct Setup {
  Tuning tuning;
  std::optional<unsigned> threads;
  bool has_distances = true;
};

struct Run {
  bool is_answered;
  Seconds time;
  Effort effort;
  std::size_t moves;
};

Outcome answer(const Puzzle& puzzle, const Workload& workload, const Setup& setup, ProgressLog& log,
               const Resources& resources) {
  const Ask ask = workload.ask;
  Question question{.metric = workload.metric, .aim = ask == Ask::Any ? Aim::Any : Aim::Fewest};
  if (ask == Ask::Unguided)
    question.heuristic = setup.has_distances ? HeuristicChoice::Distance : HeuristicChoice::None;
  if (Solutions found; ask == Ask::Solutions)
    return find_solutions(puzzle, question, 100, found, log, resources);
  if (std::optional<RatedStart> start; ask == Ask::Scramble)
    return find_start(start, Problem(puzzle, workload.metric), {.fewest = 20}, log, resources);
  return simplify_and_search(puzzle, question, log, resources);
}

Run run(const Puzzle& puzzle, const Workload& workload, const Setup& setup) {
  const Limits limits{setup.threads, workload.memory, workload.limit};
  Effort effort = 0;
  const auto job = [&](ProgressLog& log, const Resources& resources) {
    Outcome outcome = answer(puzzle, workload, setup, log, resources.with(setup.tuning));
    effort = resources.counters.effort();
    return outcome;
  };
  const Result result = run_within_limits(puzzle, job, limits, {});
  return {result.is_decided(), result.statistics.elapsed, effort, result.moves.size()};
}

// The better of two runs, unless the first is long.
Run better_run(const Puzzle& puzzle, const Workload& workload, const Setup& setup) {
  const Run first = run(puzzle, workload, setup);
  if (first.time > Seconds(0.25)) return first;
  const Run second = run(puzzle, workload, setup);
  return second.time < first.time ? second : first;
}

std::vector<std::pair<SharedPuzzle, Run>> usual_runs(const Workload& workload) {
  constexpr std::uint32_t most_seeds = 100;
  std::vector<std::pair<SharedPuzzle, Run>> runs;
  for (std::uint32_t seed = 1; seed <= most_seeds && runs.size() < workload.puzzles; ++seed) {
    if (!workload.seeds.empty() &&
        std::count(workload.seeds.begin(), workload.seeds.end(), seed) == 0)
      continue;
    const SharedPuzzle puzzle = parse_puzzle(text_of(workload.family, seed)).puzzle;
    const Run usual = better_run(*puzzle, workload, {});
    if (usual.is_answered && usual.effort >= workload.least_effort)
      runs.emplace_back(puzzle, usual);
  }
  return runs;
}

struct Row {
  std::string without;
  const Workload& workload;
  std::function<void(Setup&)> switch_off;
};

// The ratios are geometric means. A run that is out of time counts as ending at the limit, and one
// that is out of memory is left out.
void print_row(const Row& row, const std::vector<std::pair<SharedPuzzle, Run>>& usual_runs) {
  Setup setup;
  row.switch_off(setup);
  std::vector<double> times;
  std::vector<double> lengths;
  for (const auto& [puzzle, usual] : usual_runs) {
    const Run other = better_run(*puzzle, row.workload, setup);
    if (other.is_answered || other.time >= row.workload.limit)
      times.push_back(other.time / usual.time);
    if (other.is_answered) lengths.push_back((other.moves + 1e-9) / (usual.moves + 1e-9));
  }
  const auto mean = [](const std::vector<double>& ratios) {
    double logarithms = 0;
    for (const double ratio : ratios) logarithms += std::log(ratio);
    return std::exp(logarithms / static_cast<double>(ratios.size()));
  };
  std::printf("%-28s %-20s", row.without.c_str(), row.workload.family.name);
  times.empty() ? std::printf("%8s", "") : std::printf("%7.2fx", mean(times));
  row.workload.ask == Ask::Any && !lengths.empty() ? std::printf("%7.2fx", mean(lengths))
                                                   : std::printf("%8s", "");
  std::printf("  %zu of %zu\n", usual_runs.size() - lengths.size(), usual_runs.size());
  std::fflush(stdout);
}

using enum Wanted;
const Workload crossings{one_goal};
const Workload by_paths{.family = {"one goal, by paths", 5, 5, 4, 3, OneGoal, 2},
                        .ask = Ask::Unguided,
                        .metric = Metric::Path,
                        .least_effort = 1 << 16};
const Workload in_little_memory{.family = {"two holes, in 8M", 7, 5, 2, 2, OneGoal},
                                .ask = Ask::Unguided,
                                .memory = mebibytes(8),
                                .least_effort = 1 << 20,
                                .puzzles = 4};
const Workload ways{.family = {"one goal, 100 ways", 5, 5, 3, 2, OneGoal},
                    .ask = Ask::Solutions,
                    .least_effort = 1 << 14};
const Workload mirrored{
    .family = {"symmetric", 7, 4, 2, 2, Centre}, .ask = Ask::Unguided, .least_effort = 1 << 15};
const Workload half_full{.family = cluttered, .least_effort = 1 << 18, .limit = Seconds(2)};
const Workload scattered{
    .family = {"alike tiles", 8, 8, 48, 1, Scattered}, .least_effort = 0, .limit = Seconds(1)};
const Workload many_scattered{.family = {"many alike tiles", 16, 16, 216, 1, Scattered},
                              .least_effort = 0,
                              .limit = Seconds(1)};
const Workload rooms{
    .family = {"two rooms", 4, 4, 6, 3, TwoRooms}, .least_effort = 1 << 10, .limit = Seconds(1)};
const Workload relayed{
    .family = {"two holes, 12x12", 12, 12, 2, 1, Relayed}, .least_effort = 0, .limit = Seconds(1)};
const Workload homework{full_goal};
const Workload small_homework{.family = {"small full goal", 5, 4, 9, 3, AllGoals},
                              .ask = Ask::Unguided,
                              .least_effort = 1 << 12,
                              .limit = Seconds(1)};
const Workload open_floor{.family = {"open floor", 10, 10, 80, 5, AllGoals, 3},
                          .limit = Seconds(1)};
const Workload tight{.family = {"tight full goal", 5, 5, 3, 3, AllGoals, 2},
                     .least_effort = 1 << 15,
                     .limit = Seconds(1)};
const Workload hard_homework{.family = {"hard full goal", 7, 6, 14, 4, AllGoals, 2},
                             .memory = mebibytes(8192),
                             .least_effort = 1 << 24,
                             .limit = Seconds(10),
                             .seeds = {4, 19, 35, 40}};
const Workload tiles{fifteen};
const Workload hard_tiles{.family = {"hard 15-puzzle", 4, 4, 1, 1, AllGoals},
                          .least_effort = 1 << 20};
const Workload pushed{.family = {"11-puzzle, pushed", 3, 4, 1, 1, AllGoals},
                      .metric = Metric::Push,
                      .least_effort = 0};
const Workload any_pushed{.family = {"-any, 6x6, pushed", 6, 6, 1, 1, AllGoals},
                          .ask = Ask::Any,
                          .metric = Metric::Push,
                          .limit = Seconds(5),
                          .puzzles = 4};
const Workload some_tiles{{"8 of 15 tiles", 4, 4, 1, 1, HalfGoals}};
const Workload scrambles{.family = {"15-puzzle, in 32M", 4, 4, 1, 1, AllGoals},
                         .ask = Ask::Scramble,
                         .memory = mebibytes(32),
                         .least_effort = 0};
const Workload any_crowded{.family = {"-any, one goal", 7, 7, 4, 3, OneGoal},
                           .ask = Ask::Any,
                           .least_effort = 1 << 20,
                           .limit = Seconds(5)};
const Workload any_rough{.family = {"-any, full goal", 8, 8, 22, 5, AllGoals, 2, 3000},
                         .ask = Ask::Any,
                         .least_effort = 1 << 19,
                         .puzzles = 12};
const Workload any_numbers{.family = {"-any, 99-puzzle", 10, 10, 1, 1, AllGoals},
                           .ask = Ask::Any,
                           .limit = Seconds(5),
                           .puzzles = 3};
const Workload any_huge_numbers{.family = {"-any, 36x36 tiles", 36, 36, 1, 1, AllGoals},
                                .ask = Ask::Any,
                                .limit = Seconds(5),
                                .seeds = {1, 2}};
const Workload any_open{.family = {"-any, large floor", 24, 24, 400, 8, AllGoals, 4, 50'000},
                        .ask = Ask::Any,
                        .least_effort = 0,
                        .puzzles = 4};

std::vector<Row> all_rows() {
  return {
      {"the hole database", crossings, [](Setup& s) { s.tuning.databases.first_holes = endless; }},
      {"move pruning", by_paths, [](Setup& s) { s.tuning.uses.move_pruning = false; }},
      {"a second thread", hard_homework, [](Setup& s) { s.threads = 1; }},
      {"the walk with marks", crossings,
       [](Setup& s) {
         s.tuning.reconstruction.percent_open_if_roomy = 0;
         s.tuning.reconstruction.lead = endless;
       }},
      {"the walk without marks", open_floor,
       [](Setup& s) {
         s.tuning.reconstruction.percent_open_if_roomy = 1000;
         s.tuning.reconstruction.lead = endless;
       }},
      {"symmetry", mirrored, [](Setup& s) { s.tuning.uses.symmetry = false; }},
      {"spilling the closed list", in_little_memory,
       [](Setup& s) { s.tuning.uses.spilling = false; }},
      {"distances", small_homework, [](Setup& s) { s.has_distances = false; }},
      {"regression", half_full, [](Setup& s) { s.tuning.regression.first_try = endless; }},
      {"the leader's routes", half_full, [](Setup& s) { s.tuning.regression.most_routes = 1; }},
      {"matching", scattered, [](Setup& s) { s.tuning.databases.first_matching = endless; }},
      {"the dive", many_scattered, [](Setup& s) { s.tuning.uses.dive = false; }},
      {"room by room", rooms, [](Setup& s) { s.tuning.uses.rooms = false; }},
      {"the relay of holes", relayed, [](Setup& s) { s.tuning.uses.hole_relay = false; }},
      {"pattern databases", homework,
       [](Setup& s) { s.tuning.databases.first_patterns = endless; }},
      {"measuring interference", homework,
       [](Setup& s) { s.tuning.databases.largest_measured = 1; }},
      {"more than one sum", homework,
       [](Setup& s) { s.tuning.databases.new_sums = s.tuning.databases.most_sums = 1; }},
      {"bidirectional search", tight, [](Setup& s) { s.tuning.bidirectional.first_try = endless; }},
      {"IDA*", tiles, [](Setup& s) { s.tuning.choice.least_cycles_for_ida = INT32_MAX; }},
      {"IDA* for pushes", pushed,
       [](Setup& s) { s.tuning.choice.least_cycles_for_ida = INT32_MAX; }},
      {"the move automaton", hard_tiles,
       [](Setup& s) { s.tuning.tiles.states_per_path = UINT32_MAX; }},
      {"databases of all moves", some_tiles, [](Setup& s) { s.tuning.tiles.few_goals = 0; }},
      {"marks for -solutions", ways, [](Setup& s) { s.tuning.uses.marks_to_list = false; }},
      {"-scramble's bitstate count", scrambles,
       [](Setup& s) { s.tuning.uses.bitstate_count = false; }},
      {"beams", any_crowded, [](Setup& s) { s.tuning.shares.beam = 0; }},
      {"beams on tiles", any_numbers, [](Setup& s) { s.tuning.shares.beam = 0; }},
      {"beams for pushes", any_pushed, [](Setup& s) { s.tuning.shares.beam = 0; }},
      {"subgoals", any_huge_numbers, [](Setup& s) { s.tuning.shares.subgoals = 0; }},
      {"width search", any_rough, [](Setup& s) { s.tuning.shares.width = 0; }},
      {"width search backward", any_rough, [](Setup& s) { s.tuning.uses.width_backward = false; }},
      {"width search's databases", any_rough,
       [](Setup& s) { s.tuning.uses.width_databases = false; }},
      {"plan improvement", any_rough, [](Setup& s) { s.tuning.shares.improvement = 0; }},
      {"windows", any_open, [](Setup& s) { s.tuning.shares.windows = 0; }},
      {"the planner", any_open, [](Setup& s) { s.tuning.shares.planner = 0; }},
  };
}

}  // namespace

int main(int argc, char** argv) {
  std::printf("%-28s %-20s%8s%8s  unanswered\n", "without", "family", "time", "length");
  std::map<const Workload*, std::vector<std::pair<SharedPuzzle, Run>>> usual;
  for (const Row& row : all_rows()) {
    if (argc > 1 && row.without.find(argv[1]) == std::string::npos) continue;
    if (!usual.contains(&row.workload)) usual[&row.workload] = usual_runs(row.workload);
    print_row(row, usual[&row.workload]);
  }
}
