#include "search/anytime/way_ahead.h"

#include <algorithm>

namespace sliding_block {
namespace {

constexpr int far_off = 1 << 20;

// These costs fall with each step away from some cells, until they are so many steps away.
constexpr int reach_of_any_at_front = 3;
constexpr int reach_of_bulk_at_front = 5;
constexpr int reach_of_bulk_at_goal = 8;

// By spot: the steps until the piece first covers it, on any of its shortest routes.
std::vector<int> times_of_entry(const Floor& floor, const Kind& lead, const DistanceMap& steps,
                                Spot anchor) {
  std::vector<int> times(floor.spots(), far_off);
  std::vector<bool> is_listed(floor.spots());
  std::vector<Spot> route{anchor};
  for (std::size_t next = 0; next < route.size(); ++next) {
    const Cell at = floor.cell_at(route[next]);
    const MoveCount left = steps.at(route[next]);
    lead.shape().for_each_cell_at(at, [&](Cell cell) {
      int& time = times[floor.spot_of(cell)];
      time = std::min(time, steps.at(anchor) - left);
    });
    for (const Direction direction : all_directions) {
      if (!lead.rule.may_step(at, direction)) continue;
      const Spot to = floor.spot_of(at + direction);
      if (steps.at(to) >= left || is_listed[to]) continue;
      is_listed[to] = true;
      route.push_back(to);
    }
  }
  return times;
}

// By spot: the steps over the floor from the nearest of the sources.
std::vector<int> gaps_from(const Problem& problem, std::vector<Spot> sources) {
  const Floor& floor = problem.floor;
  std::vector<int> gaps(floor.spots(), far_off);
  for (const Spot source : sources) gaps[source] = 0;
  for (std::size_t next = 0; next < sources.size(); ++next) {
    for (const Direction direction : all_directions) {
      const Cell to = floor.cell_at(sources[next]) + direction;
      if (!problem.puzzle.is_floor(to) || gaps[floor.spot_of(to)] != far_off) continue;
      gaps[floor.spot_of(to)] = gaps[sources[next]] + 1;
      sources.push_back(floor.spot_of(to));
    }
  }
  return gaps;
}

}  // namespace

WayAhead::WayAhead(const Problem& problem, const Kind& lead, const DistanceMap& steps, Spot anchor,
                   const Taste& taste)
    : floor_(problem.floor), costs_(floor_.spots()) {
  const std::vector<int> times = times_of_entry(floor_, lead, steps, anchor);
  std::vector<Spot> front;
  for (Spot spot = 0; spot < floor_.spots(); ++spot) {
    if (times[spot] == 1) front.push_back(spot);
  }
  std::vector<Spot> goal;
  lead.shape().for_each_cell_at(lead.goals.front(),
                                [&](Cell cell) { goal.push_back(floor_.spot_of(cell)); });
  const std::vector<int> from_front = gaps_from(problem, front);
  const std::vector<int> from_goal = gaps_from(problem, goal);
  for (Spot spot = 0; spot < floor_.spots(); ++spot) {
    if (times[spot] == 0) continue;
    const auto nearness = [&](const std::vector<int>& gaps, int reach) {
      return std::max(0, reach - gaps[spot]);
    };
    costs_[spot] = {taste.any_at_front * nearness(from_front, reach_of_any_at_front),
                    taste.bulk_at_front * nearness(from_front, reach_of_bulk_at_front) +
                        taste.bulk_at_goal * nearness(from_goal, reach_of_bulk_at_goal) +
                        (times[spot] != far_off ? taste.bulk_on_route : 0)};
  }
}

double WayAhead::cost_of(const Shape& shape, Cell anchor) const {
  const double bulk = 1 - 1.0 / shape.area();
  double cost = 0;
  shape.for_each_cell_at(anchor, [&](Cell cell) {
    const CellCost& of_cell = costs_[floor_.spot_of(cell)];
    cost += of_cell.of_any + bulk * of_cell.of_bulk;
  });
  return cost;
}

}  // namespace sliding_block
