#include "search/study/disk_census.h"

#include <numeric>
#include <optional>
#include <string>

#include "puzzle/names.h"
#include "search/exact/disk_deepening.h"
#include "search/exact/saved_notes.h"
#include "search/study/solution_count.h"
#include "search/study/sweep.h"

namespace sliding_block {
namespace {

// Returns false if a key has overflowed. The checkpoint is then not at a safe point.
bool finish_sweep(DiskDeepening& sweep, const GeneratorFactory& factory, ProgressLog& log,
                  Checkpoint& checkpoint) {
  while (const std::optional<Cost> next = sweep.next()) {
    if (next->g != log.depth()) log.reach(next->g);
    const PositionCount positions =
        std::accumulate(sweep.sizes().begin(), sweep.sizes().end(), PositionCount{0});
    log.achieve(std::string("its ") + (sweep.has_turned_back() ? "second" : "first") +
                " sweep had visited " + counted(static_cast<std::int64_t>(positions), "position") +
                ", and reached depth " + std::to_string(next->g));
    sweep.deepen();
    if (factory.has_overflowed()) return false;
    checkpoint.reach_safe_point();
  }
  return true;
}

}  // namespace

// If the keys turn out to be too short, the census starts again with longer ones.
Census take_census_on_disk(const Problem& problem, bool is_unsolvable, ProgressLog& log,
                           const Resources& resources) {
  using enum DiskDeepening::Purpose;
  resources.counters.method = MethodId::BreadthFirst;
  Checkpoint& checkpoint = *resources.checkpoint;
  check_saved_notes(checkpoint, problem);
  const ZeroHeuristic zero;
  GeneratorFactory factory(problem, resources);
  std::optional<Engine> engine;
  std::optional<DiskDeepening> sweep;
  do {
    sweep.reset();
    engine.emplace(problem, zero, factory, resources, KeyForm::Literal);
    sweep.emplace(*engine, 0, no_maximum, is_unsolvable ? CountWithoutGoal : Count, resources);
  } while (!sweep->has_turned_back() && !finish_sweep(*sweep, factory, log, checkpoint) &&
           factory.widen_if_overflowed());
  if (!sweep->has_turned_back()) {
    checkpoint.set_note("by_distance", sweep->sizes());
    checkpoint.set_note("solved", {sweep->solved_count()});
  }
  for (const char* name : {"by_distance", "solved"})
    checkpoint.require(!checkpoint.note(name).empty(), name);
  Census census{checkpoint.note("by_distance"), checkpoint.note("solved").at(0), sweep->fewest()};
  if (!census.fewest) return census;

  // If the start is the only solved position, the second sweep would repeat the first.
  if (census.fewest != 0 || census.solved != 1) {
    if (!sweep->has_turned_back()) sweep->turn_back();
    finish_sweep(*sweep, factory, log, checkpoint);
  }
  RandomPick pick(problem, Seed{}, engine->generator(), resources);
  sweep->for_last_layer([&](KeySpan positions) { pick.offer(positions); });
  census.hardest = {pick.as_start(), static_cast<MoveCount>(sweep->sizes().size()) - 1};
  census.shortest_solutions = count_solutions(engine->canonical_start(), *census.fewest,
                                              engine->generator(), *sweep, resources);
  return census;
}

}  // namespace sliding_block
