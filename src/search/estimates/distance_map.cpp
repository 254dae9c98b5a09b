#include "search/estimates/distance_map.h"

#include <algorithm>
#include <vector>

namespace sliding_block {
namespace {

// Fills one kind's table by spreading outwards from its goals.
class DistanceFill {
 public:
  DistanceFill(const Floor& floor, const Kind& kind, Buffer<MoveCount>& table,
               const Resources& resources)
      : floor_(floor),
        kind_(kind),
        table_(table),
        queue_(resources.budget),
        clock_(resources.clock) {}

  // Floods the region of anchors round each goal. Returns a goal whose region holds more goals than
  // pieces, if there is one.
  std::optional<Cell> flood_regions() {
    std::vector<int> surplus(1);  // pieces less goals, by region; region 0 is all the rest
    table_.assign(floor_.spots(), 0);
    for (const Cell goal : kind_.goals) {
      if (at(goal) == 0) {
        flood(goal, static_cast<int>(surplus.size()));
        surplus.push_back(0);
      }
      --surplus[at(goal)];
    }
    for (const Cell start : kind_.starts) ++surplus[at(start)];
    for (const Cell goal : kind_.goals) {
      if (surplus[at(goal)] < 0) return goal;
    }
    for (MoveCount& entry : table_) entry = entry == 0 ? DistanceMap::unreachable : unmeasured;
    return std::nullopt;
  }

  // Breadth first from all goals at once, over the anchors that were flooded.
  void measure(Metric metric) {
    queue_.clear();
    queue_.append(kind_.goals);
    for (const Cell goal : kind_.goals) at(goal) = 0;
    if (metric == Metric::Path) return std::replace(table_.begin(), table_.end(), unmeasured, 1);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next % 64 == 63) clock_.check();
      for (const Direction direction : all_directions)
        measure_line(queue_[next], direction, metric);
    }
  }

 private:
  static constexpr MoveCount unmeasured = DistanceMap::unreachable - 1;

  MoveCount& at(Cell cell) { return table_[floor_.spot_of(cell)]; }

  void flood(Cell from, int region) {
    queue_.assign(1, from);
    at(from) = region;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next % 64 == 63) clock_.check();
      for (const Direction direction : all_directions) {
        const Cell to = queue_[next] + direction;
        if (floor_.contains(to) && at(to) == 0 && kind_.rule.may_step(queue_[next], direction)) {
          at(to) = region;
          queue_.push_back(to);
        }
      }
    }
  }

  // A slide may stop at an anchor that is no farther than `from`: the line goes on from there.
  void measure_line(Cell from, Direction direction, Metric metric) {
    for (Cell last = from; floor_.contains(last + direction); last = last + direction) {
      const Cell to = last + direction;
      if (at(to) <= at(from) || !kind_.rule.may_step(last, direction)) return;
      if (at(to) == unmeasured) {
        at(to) = at(from) + 1;
        queue_.push_back(to);
      }
      if (metric == Metric::Step) return;
    }
  }

  const Floor& floor_;
  const Kind& kind_;
  Buffer<MoveCount>& table_;
  Buffer<Cell> queue_;
  Clock& clock_;
};

MoveCount open_distance(Offset gap, Metric metric) {
  if (metric == Metric::Step) return std::abs(gap.rows) + std::abs(gap.columns);
  const int lines = static_cast<int>(gap.rows != 0) + static_cast<int>(gap.columns != 0);
  return metric == Metric::Slide ? lines : std::min(lines, 1);
}

}  // namespace

DistanceMap::DistanceMap(const Problem& problem, const Kind& kind, Method method,
                         const Resources& resources)
    : problem_(&problem), kind_(&kind), method_(method), table_(resources.budget) {
  if (method != Method::Table) return;
  DistanceFill fill(problem.floor, kind, table_, resources);
  stranded_goal_ = fill.flood_regions();
  if (!stranded_goal_) fill.measure(problem.metric);
}

MoveCount DistanceMap::without_table(Spot anchor) const {
  const std::vector<Cell>& goals = kind_->goals;
  const Cell cell = problem_->floor.cell_at(anchor);
  if (method_ == Method::OpenFloor) return open_distance(cell - goals.front(), problem_->metric);
  return std::binary_search(goals.begin(), goals.end(), cell) ? 0 : 1;
}

}  // namespace sliding_block
