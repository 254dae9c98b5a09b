#include "search/disk/on_disk.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <system_error>

#include "search/census/census.h"
#include "search/disk/external_a_star.h"
#include "search/solve.h"
#include "search/tiles/ida_star.h"
#include "search/tiles/tile_ladder.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// A manifest must be committed before any data file is made.
SavedState open_state(Checkpoint& checkpoint, const Problem& problem, const Resources& resources) {
  SavedState state(checkpoint, problem, resources);
  if (checkpoint.lines().empty()) {
    state.save();
    checkpoint.commit();
  }
  return state;
}

// The search on disk has neither a bidirectional search nor a way to cut its last iteration short.
// So the usual search goes first, for no more work than a kill may lose.
Outcome search_briefly_in_memory(const Task& task, const Resources& resources) {
  try {
    return InMemory{.effort = resources.tuning.disk.effort_in_memory}(task, resources);
  } catch (const LimitReached& limit) {
    if (limit.shortage() != Shortage::Memory) throw;
    return {Verdict::Undecided};
  }
}

// IDA* stores no positions, so only its bookmark is saved.
Turn run_ida_star(const Task& task, SavedState& state, Effort effort, const Resources& resources) {
  const auto save = [&](const Bookmark& bookmark) {
    state.bound = std::max(state.bound.value_or(0), bookmark.bound);
    state.bookmark = bookmark;
    state.save();
  };
  Bookkeeping bookkeeping{state.bookmark, save};
  const TileTray& tray = *task.solvable_tiles;
  IdaStar method(task.problem, tray, tile_ladder(task.problem, tray, nullptr, resources),
                 &bookkeeping, resources);
  return run_exact(method, task, effort, resources);
}

// The saved positions are sorted by h, so the heuristic must be the one that filed them. That
// depends on the room for tables of distances, and is none at all if it was 0 at the start.
Turn run_external_a_star(Task task, SavedState& state, Effort effort, const Resources& given) {
  Tuning tuning = given.tuning;
  tuning.distances.room = state.distance_room;
  const Resources resources = given.with(tuning);
  if (state.frontier && state.frontier->start_h == 0) {
    task.distances = std::make_shared<ZeroHeuristic>();
  } else if (state.distance_room != room_for_distances(given)) {
    task.distances = std::make_shared<DistanceHeuristic>(task.problem, resources);
  }
  ExternalAStar method(task.problem, ladder_for(task, nullptr, resources),
                       task.question.maximum_moves.value_or(no_maximum), state, resources);
  return run_exact(method, task, effort, resources);
}

class SweepsOnDisk final : public Sweeps {
 public:
  SweepsOnDisk(Engine& engine, SavedState& state, GoalTest goal_test, const Resources& resources)
      : state_(state),
        layers_(engine, state, no_maximum,
                goal_test == GoalTest::Applied ? DiskLayers::Purpose::Count
                                               : DiskLayers::Purpose::CountWithoutGoal,
                resources),
        frontier_(layers_.frontier()) {}

  bool advance() override {
    if (!layers_.next()) return false;
    layers_.advance();
    state_.save();
    return true;
  }

  MoveCount depth() const override {
    return layers_.next() ? frontier_.at.g - 1 : static_cast<MoveCount>(frontier_.sizes.size()) - 1;
  }

  PositionCount visited() const override {
    const std::vector<PositionCount>& sizes = frontier_.sizes;
    const auto complete = std::min<std::ptrdiff_t>(std::ssize(sizes), depth() + 1);
    return std::accumulate(sizes.begin(), sizes.begin() + complete, PositionCount{0});
  }

  std::optional<MoveCount> fewest() const override { return frontier_.fewest; }

  FirstSweep reach() const override {
    return state_.first_sweep.value_or(
        FirstSweep{frontier_.sizes, layers_.solved_count(), fewest()});
  }

  // The layers know which closed positions to keep.
  void turn_back(MoveCount /*deepest_closed*/) override {
    state_.first_sweep = reach();
    layers_.turn_back();
  }

  bool has_turned_back() const override { return state_.first_sweep.has_value(); }

  void for_last_layer(const std::function<void(KeySpan)>& visit) override {
    layers_.for_last_layer(visit);
  }

  void keep_expanded_at(Keys& positions, MoveCount depth) override {
    layers_.keep_expanded_at(positions, depth);
  }

 private:
  SavedState& state_;
  DiskLayers layers_;
  const Frontier& frontier_;
};

// Calls `run(listener)`, and adds the use of the disk to its progress and its statistics.
template <class Run>
auto watching(Checkpoint& checkpoint, const ProgressListener& listener, Run run) {
  const auto add_disk = [&](Progress progress) {
    progress.disk_bytes = checkpoint.bytes_in_use();
    listener(progress);
  };
  auto result = run(listener ? ProgressListener(add_disk) : nullptr);
  result.statistics.spilled.count += checkpoint.bytes_written();
  try {
    if (!result.is_decided()) checkpoint.commit();
  } catch (const std::system_error&) {
    return result;  // If the disk is full, the commit before this one still stands.
  }
  return result;
}

}  // namespace

Outcome OnDisk::operator()(const Task& task, const Resources& resources) const {
  SavedState state = open_state(checkpoint, task.problem, resources);
  if (!state.bound) {
    Outcome soon = search_briefly_in_memory(task, resources);
    if (soon.is_decided()) return soon;
    state.bound = task.log.lower_bound();
  }
  task.log.prove_at_least(*state.bound);
  const bool is_ida_star = task.solvable_tiles && !checkpoint.has_records() &&
                           (state.bookmark || suits_ida_star(task, resources.tuning.choice));
  return (is_ida_star ? run_ida_star(task, state, effort, resources)
                      : run_external_a_star(task, state, effort, resources))
      .outcome();
}

Outcome find_census_on_disk(std::optional<Census>& census, const Problem& problem,
                            Checkpoint& checkpoint, ProgressLog& log, const Resources& resources) {
  SavedState state = open_state(checkpoint, problem, resources);
  const auto make_sweeps = [&](Engine& engine, GoalTest goal_test) {
    return std::make_unique<SweepsOnDisk>(engine, state, goal_test, resources);
  };
  return find_census(census, problem, log, resources, Storage{state.key_capacity, make_sweeps});
}

Result solve_on_disk(const Puzzle& puzzle, const Question& question, const Limits& limits,
                     Checkpoint& checkpoint, const ProgressListener& listener) {
  return watching(checkpoint, listener, [&](const ProgressListener& own) {
    return solve_within(puzzle, question, limits, OwnAllowance(limits), OnDisk{checkpoint}, own);
  });
}

Finding<Census> take_census_on_disk(const Puzzle& puzzle, Metric metric, const Limits& limits,
                                    Checkpoint& checkpoint, const ProgressListener& listener) {
  const auto count = [&](std::optional<Census>& census, ProgressLog& log,
                         const Resources& resources) {
    return find_census_on_disk(census, Problem(puzzle, metric), checkpoint, log, resources);
  };
  return watching(checkpoint, listener, [&](const ProgressListener& own) {
    return find_within_limits<Census>(puzzle, count, limits, OwnAllowance(limits), own);
  });
}

}  // namespace sliding_block
