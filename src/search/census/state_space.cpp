#include "search/census/state_space.h"

#include <numeric>
#include <string>
#include <utility>

#include "puzzle/names.h"
#include "search/census/solution_count.h"

namespace sliding_block {

StateSpace::StateSpace(const Problem& problem, GoalTest goal_test, ProgressLog& log,
                       const Resources& resources, std::optional<Storage> storage)
    : problem_(problem),
      goal_test_(goal_test),
      log_(log),
      resources_(resources),
      storage_(std::move(storage)),
      factory_(problem, resources,
               storage_ ? storage_->key_capacity : resources.tuning.iterations.key_capacity) {}

// The second sweep meets no new position, so only the keys of the first can overflow.
bool StateSpace::explore(PositionCount most) {
  resources_.counters.method = MethodId::BreadthFirst;
  const bool is_explored =
      factory_.with_keys_that_fit([&] { return sweep_out(most); }, [&] { sweeps_.reset(); });
  if (!is_explored) {
    sweeps_.reset();
    return false;
  }
  reach_ = sweeps_->reach();
  log_.achieve("it had counted all " + counted(static_cast<std::int64_t>(positions()), "position"));
  return true;
}

bool StateSpace::sweep_out(PositionCount most) {
  Engine& engine =
      engine_.emplace(problem_, zero_heuristic_, factory_, resources_, KeyForm::Literal);
  sweeps_ = storage_
                ? storage_->make_sweeps(engine, goal_test_)
                : std::make_unique<SweepsInMemory>(engine, engine.start(), goal_test_, resources_);
  for (std::optional<MoveCount> logged; !sweeps_->has_turned_back();) {
    const PositionCount visited = sweeps_->visited();
    if (visited > most) return false;
    if (const MoveCount depth = sweeps_->depth();
        depth >= 0 && std::exchange(logged, depth) != depth) {
      log_.prove_at_least(sweeps_->fewest().value_or(depth + 1));
      log_.reach(depth);
      log_.achieve("it had counted " + counted(static_cast<std::int64_t>(visited), "position") +
                   ", all those within " + counted(depth, "move") + " of the start");
    }
    if (!sweeps_->advance()) break;
  }
  return true;
}

PositionCount StateSpace::positions() const {
  return std::accumulate(reach_.by_distance.begin(), reach_.by_distance.end(), PositionCount{0});
}

// If the start is the only solved position, a whole second sweep would repeat the first.
RatedStart StateSpace::sweep_back(MoveCount wanted, Seed seed, MoveCount deepest_closed) {
  if (reach_.fewest == 0 && reach_.solved == 1 && wanted >= sweeps_->depth()) {
    resources_.counters.count(Event::ReusedSweep);
  } else if (!sweeps_->has_turned_back()) {
    sweeps_->turn_back(deepest_closed);
  }
  return pick_start(*sweeps_, wanted, seed, *engine_, log_, resources_);
}

std::optional<RatedStart> StateSpace::draw(MoveCount fewest, Seed seed) {
  if (!is_solvable()) return std::nullopt;
  return sweep_back(fewest, seed, ClosedList::no_depth);
}

Census StateSpace::census() {
  Census census{reach_.by_distance, reach_.solved, reach_.fewest};
  if (!census.fewest) return census;
  census.hardest = sweep_back(no_maximum, Seed{}, *census.fewest - 1);
  census.shortest_solutions =
      count_solutions(engine_->start(), *census.fewest, engine_->generator(), *sweeps_, resources_);
  return census;
}

}  // namespace sliding_block
