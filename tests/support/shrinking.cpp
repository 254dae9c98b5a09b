#include "support/shrinking.h"

#include <functional>

namespace sliding_block::test {
namespace {

void shrink_any(Tuning::Any& any, const auto& shrink, const auto& pick) {
  shrink(any.first_exact_turn, 1, 4);
  for (double* turn : {&any.first_planner_turn, &any.first_subgoal_turn, &any.first_width_turn,
                       &any.first_improving_turn, &any.first_beam_turn})
    *turn = pick(4, 64);
  any.beam_effort_per_breadth = pick(1, 2);
  any.first_tile_breadth = 2 * any.beam_effort_per_breadth;
  shrink(any.beam_depth_per_breadth, 1, 16);
  shrink(any.least_holes_to_plan, 1, 8);
  shrink(any.least_alike_for_subgoals, 2, 4);
  any.patience = pick(1, 1 << 15);
  shrink(any.first_window, 2, 8);
  shrink(any.first_effort_per_window, 1, 256);
}

Tuning shrunk(const Puzzle& puzzle, const std::function<int(int least, int most)>& pick,
              const std::function<bool()>& is_spared, const std::function<bool(Twist)>& has) {
  using enum Twist;
  Tuning tuning;
  const auto shrink = [&]<class T>(T& threshold, int least, int most) {
    if (!is_spared()) threshold = static_cast<T>(pick(least, most));
  };
  shrink(tuning.choice.least_cycles_for_ida, 3, 5);
  if (has(RaceEarly))
    tuning.bidirectional = {.first_try = Effort(pick(1, 100)), .least_shortfall = 0};
  shrink(tuning.bidirectional.listed_per_state, 1, 200);
  shrink(tuning.bidirectional.lead, 1, 8);
  tuning.regression.first_try = has(RegressEarly) ? pick(0, 30) : endless;
  tuning.regression.least_growth = 0;
  shrink(tuning.regression.lead, 1, 4);
  if (has(FewRoutes)) tuning.regression.most_routes = pick(1, 12);
  shrink(tuning.regression.effort_worth_sharing, 1, 20);
  tuning.uses.dive = tuning.uses.rooms = tuning.uses.hole_relay = has(Shortcuts);
  tuning.databases.first_matching = tuning.uses.dive ? pick(1, 30) : endless;
  shrink(tuning.databases.first_patterns, 1, 30);
  shrink(tuning.databases.first_holes, 1, 30);
  if (has(LateDatabases)) tuning.databases.first_patterns = tuning.databases.first_holes = 2000;
  shrink(tuning.databases.growth, 2, 4);
  shrink(tuning.databases.entries_per_state, 100, puzzle.size().area() > 64 ? 40'000 : 3000);
  shrink(tuning.databases.hole_entries_per_state, 100, 2000);
  shrink(tuning.databases.samples, 1, 16);
  shrink(tuning.databases.least_gain, 0, 0);
  shrink(tuning.databases.least_saving, 0, 1);
  tuning.databases.least_saving_with_full_goal = tuning.databases.least_saving;
  shrink(tuning.databases.entries_worth_sharing, 1, 20'000);
  shrink(tuning.databases.general_block, 1, 1000);
  shrink(tuning.databases.tile_block, 1, 1000);
  shrink(tuning.databases.hole_sets_worth_sharing, 1, 500);
  if (has(FewTables)) tuning.distances = {0, 2, 0, Bytes{std::size_t(pick(0, 300))}};
  shrink(tuning.iterations.shortest_turn, 1, 30);
  shrink(tuning.iterations.most_calls, 1, 8);
  shrink(tuning.iterations.words_per_block, 1, 32);
  shrink(tuning.iterations.words_worth_sharing, 4, 100);
  shrink(tuning.iterations.longest_round_alone, 1, 200);
  shrink(tuning.table.least_capacity, 16, 64);
  shrink(tuning.table.part.count, 256, 4096);
  shrink(tuning.table.longest_between_purges, 1, 8);
  if (has(ShortWalks)) tuning.reconstruction = {SIZE_MAX, 16, std::size_t(pick(16, 100))};
  shrink(tuning.reconstruction.lead, 1, 8);
  if (has(EagerWalk)) tuning.reconstruction.percent_open_if_roomy = 0;
  shrink(tuning.reconstruction.first_batch, 1, 16);
  if (has(ForgetfulWalk)) tuning.reconstruction.free_memory_over_reached = 1 << 12;
  shrink(tuning.iterations.key_capacity, 1, 2);
  shrink(tuning.iterations.most_linked_holes, 0, 8);
  shrink(tuning.tiles.entries_per_state, 1, 300);
  shrink(tuning.tiles.entries_per_pushed_state, 1, 100'000);
  shrink(tuning.tiles.states_worth_sharing, 0, 50);
  shrink(tuning.tiles.states_per_branch, 1, 10);
  shrink(tuning.tiles.states_per_path, 0, 1);
  shrink(tuning.tiles.least_sample_spacing, 128, 256);
  shrink_any(tuning.any, shrink, pick);
  shrink(tuning.census.most_kept_of_layer, 0, 4);
  tuning.census.starts_per_part = 50;
  return tuning;
}

Tuning::Disk shrunk_for_disk(const std::function<int(int least, int most)>& pick,
                             bool has_short_lists) {
  Tuning::Disk disk;
  disk.effort_in_memory = 0;
  disk.words_per_open_block = pick(1, 30);
  disk.words_per_closed_block = pick(1, 100);
  disk.most_words_per_list = pick(1, has_short_lists ? 8 : 200);
  disk.ranges_per_thread = pick(1, 3);
  disk.least_keys_per_range = pick(1, 50);
  disk.states_per_branch = pick(1, 20);
  disk.states_to_repeat = pick(0, 100);
  return disk;
}

}  // namespace

Tuning shrunk_at_random(const Puzzle& puzzle, Random& random) {
  const auto pick = [&](int least, int most) { return random.between(least, most); };
  const auto has = [&](Twist twist) {
    return random.one_in(twist == Twist::ForgetfulWalk                                ? 8
                         : twist == Twist::FewTables || twist == Twist::LateDatabases ? 4
                                                                                      : 2);
  };
  Tuning tuning = shrunk(
      puzzle, pick, [&] { return random.one_in(5); }, has);
  tuning.disk = shrunk_for_disk(pick, has(Twist::ShortLists));
  return tuning;
}

Tuning shrunk_evenly(const Puzzle& puzzle, int percent, const std::set<Twist>& twists) {
  const auto pick = [&](int least, int most) { return least + (most - least) * percent / 100; };
  const auto has = [&](Twist twist) { return twists.contains(twist); };
  Tuning tuning = shrunk(
      puzzle, pick, [] { return false; }, has);
  tuning.disk = shrunk_for_disk(pick, has(Twist::ShortLists));
  return tuning;
}

}  // namespace sliding_block::test
