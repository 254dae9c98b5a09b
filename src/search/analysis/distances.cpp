#include "search/analysis/distances.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "search/resources/limit_reached.h"

namespace sliding_block {
namespace {

// Tables stop here; the kinds that come later get a weaker distance that needs none.
constexpr Bytes most_for_tables = mebibytes(64);

// Fills one kind's table by spreading outwards from its goals.
class Surveyor {
 public:
  Surveyor(const Problem& problem, const Kind& kind, Buffer<MoveCount>& table,
           const Resources& resources)
      : problem_(problem),
        kind_(kind),
        table_(table),
        queue_(resources.budget),
        watch_(resources.watch),
        edges_(problem.shape_of(kind).edges()) {}

  // Floods the region of anchors round each goal with 1, the distance in the path metric. Returns
  // a goal whose region holds more goals than pieces, if there is one.
  std::optional<Cell> flood_regions() {
    std::vector<int> surplus(1);  // pieces less goals, by region; region 0 is all the rest
    Buffer<MoveCount>& region = table_;
    std::fill(region.begin(), region.end(), 0);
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
    for (MoveCount& entry : table_) entry = entry == 0 ? Distances::unreachable : unmeasured;
    return std::nullopt;
  }

  // Breadth first from all goals at once, over the anchors that were flooded.
  void measure(Metric metric) {
    queue_.clear();
    queue_.append(kind_.goals);
    for (const Cell goal : kind_.goals) at(goal) = 0;
    if (metric == Metric::Path) return std::replace(table_.begin(), table_.end(), unmeasured, 1);
    for (std::size_t next = 0; next < queue_.size();) {
      const Cell from = queue_[next++];
      for (const Direction direction : all_directions) measure_line(from, direction, metric);
    }
  }

 private:
  static constexpr MoveCount unmeasured = Distances::unreachable - 1;

  MoveCount& at(Cell cell) { return table_[cell.row * tray().width + cell.column]; }
  Size tray() const { return problem_.puzzle.size(); }

  void flood(Cell from, int region) {
    queue_.assign(1, from);
    at(from) = region;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next % 64 == 63) watch_.check();
      for (const Direction direction : all_directions) {
        const Cell to = queue_[next] + direction;
        const auto is_on_floor = [&](Offset offset) {
          return problem_.puzzle.is_floor(to + offset);
        };
        const std::vector<Offset>& edge = edges_[index_of(direction)];
        if (tray().contains(to) && at(to) == 0 &&
            std::all_of(edge.begin(), edge.end(), is_on_floor)) {
          at(to) = region;
          queue_.push_back(to);
        }
      }
    }
  }

  // A slide may stop at an anchor that is no farther than `from`: the line goes on from there.
  void measure_line(Cell from, Direction direction, Metric metric) {
    for (Cell to = from + direction; tray().contains(to); to = to + direction) {
      if (at(to) == Distances::unreachable || at(to) <= at(from)) return;
      if (at(to) == unmeasured) {
        at(to) = at(from) + 1;
        queue_.push_back(to);
      }
      if (metric == Metric::Step) return;
    }
  }

  const Problem& problem_;
  const Kind& kind_;
  Buffer<MoveCount>& table_;
  Buffer<Cell> queue_;
  Watch& watch_;
  Shape::Edges edges_;
};

MoveCount open_distance(Offset gap, Metric metric) {
  if (metric == Metric::Step) return std::abs(gap.rows) + std::abs(gap.columns);
  const int lines = static_cast<int>(gap.rows != 0) + static_cast<int>(gap.columns != 0);
  return metric == Metric::Slide ? lines : std::min(lines, 1);
}

}  // namespace

Distances::Distances(const Problem& problem, Metric metric, const Resources& resources)
    : problem_(problem), metric_(metric) {
  const auto cells = static_cast<std::size_t>(problem.puzzle.size().area());
  const bool has_walls = static_cast<std::size_t>(problem.floor_cells) < cells;
  const std::size_t room = std::min(most_for_tables.count, resources.budget.limit().count / 4);
  std::size_t tables_left = room / sizeof(MoveCount) / cells;

  for (const Kind& kind : problem.kinds) {
    const auto id = static_cast<KindId>(tables_.size());
    Buffer<MoveCount>& table = tables_.emplace_back(resources.budget);
    if (kind.goals.size() > kind.starts.size()) stranded_ = {id, kind.goals.front()};
    const bool formula_is_exact = kind.goals.size() == 1 && !has_walls;
    if (stranded_ || kind.goals.empty() || formula_is_exact || tables_left == 0) continue;

    --tables_left;
    table.resize(cells);
    Surveyor surveyor(problem, kind, table, resources);
    if (const std::optional<Cell> goal = surveyor.flood_regions()) {
      stranded_ = {id, *goal};
    } else {
      surveyor.measure(metric);
    }
  }
}

MoveCount Distances::of(KindId kind, Cell anchor) const {
  const Buffer<MoveCount>& table = tables_[index_of(kind)];
  if (!table.empty()) return table[anchor.row * problem_.puzzle.size().width + anchor.column];
  const std::vector<Cell>& goals = problem_.kinds[index_of(kind)].goals;
  if (goals.size() == 1) return open_distance(anchor - goals.front(), metric_);
  return std::binary_search(goals.begin(), goals.end(), anchor) ? 0 : 1;
}

std::vector<MoveCount> Distances::sorted_at_start(KindId kind) const {
  std::vector<MoveCount> distances;
  for (const Cell start : problem_.kinds[index_of(kind)].starts) {
    distances.push_back(of(kind, start));
  }
  const auto placed = [](MoveCount distance) { return distance == 0; };
  std::sort(std::partition(distances.begin(), distances.end(), placed), distances.end());
  return distances;
}

MoveCount Distances::estimate_of_start() const {
  std::int64_t sum = 0;
  for (std::size_t kind = 0; kind < problem_.kinds.size(); ++kind) {
    const auto goals = static_cast<std::ptrdiff_t>(problem_.kinds[kind].goals.size());
    if (goals == 0) continue;
    const std::vector<MoveCount> distances = sorted_at_start(static_cast<KindId>(kind));
    sum = std::accumulate(distances.begin(), distances.begin() + goals, sum);
  }
  if (sum >= unreachable) throw LimitReached("a solution would have over a billion moves");
  return static_cast<MoveCount>(sum);
}

}  // namespace sliding_block
