#include "search/heuristics/distances.h"

#include <algorithm>
#include <numeric>

#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// Fills one kind's table of distances by breadth-first search from its goals.
class DistanceFill {
 public:
  DistanceFill(const Floor& floor, const Kind& kind, Buffer<MoveCount>& table,
               const Resources& resources)
      : floor_(floor),
        kind_(kind),
        table_(table),
        queue_(resources.budget),
        clock_(resources.clock) {}

  // Finds the connected region of anchors round each goal. If a region holds more goals than
  // pieces, returns one of those goals. A piece that has a choice need only lie in one of the
  // regions.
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
    const auto stranded = std::find_if(kind_.goals.begin(), kind_.goals.end(), [&](Cell goal) {
      if (kind_.has_choice) return at(kind_.starts.front()) == 0;
      return surplus[at(goal)] < 0 &&
             !std::binary_search(kind_.starts.begin(), kind_.starts.end(), goal);
    });
    for (MoveCount& entry : table_) entry = entry == 0 ? DistanceMap::unreachable : unmeasured;
    return stranded == kind_.goals.end() ? std::nullopt : std::optional(*stranded);
  }

  // Searches from all goals at once, over the anchors that `flood_regions` has reached.
  void measure(Metric metric) {
    queue_.clear();
    queue_.append(kind_.goals);
    for (const Cell goal : kind_.goals) at(goal) = 0;
    if (metric == Metric::Path) return std::replace(table_.begin(), table_.end(), unmeasured, 1);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next % anchors_per_clock_check == anchors_per_clock_check - 1) clock_.check();
      for (const Direction direction : all_directions)
        measure_line(queue_[next], direction, metric);
    }
  }

 private:
  static constexpr MoveCount unmeasured = DistanceMap::unreachable - 1;
  static constexpr std::size_t anchors_per_clock_check = 64;

  MoveCount& at(Cell cell) { return table_[floor_.spot_of(cell)]; }

  void flood(Cell from, int region) {
    queue_.assign(1, from);
    at(from) = region;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      if (next % anchors_per_clock_check == anchors_per_clock_check - 1) clock_.check();
      for (const Direction direction : all_directions) {
        const Cell to = queue_[next] + direction;
        if (floor_.contains(to) && at(to) == 0 && kind_.rule.may_step(queue_[next], direction)) {
          at(to) = region;
          queue_.push_back(to);
        }
      }
    }
  }

  // Measures the anchors that one move in this direction reaches. The scan can end at an anchor
  // that is no farther from the goals than `from`, because that anchor's own scan covers the rest
  // of the line.
  void measure_line(Cell from, Direction direction, Metric metric) {
    for (Cell last = from; floor_.contains(last + direction); last = last + direction) {
      const Cell to = last + direction;
      if (at(to) <= at(from) || !kind_.rule.may_step(last, direction)) return;
      if (at(to) == unmeasured) {
        at(to) = at(from) + 1;
        queue_.push_back(to);
      }
      if (metric != Metric::Slide) return;
    }
  }

  const Floor& floor_;
  const Kind& kind_;
  Buffer<MoveCount>& table_;
  Buffer<Cell> queue_;
  Clock& clock_;
};

MoveCount distance_without_walls(Offset gap, Metric metric) {
  if (metric == Metric::Step || metric == Metric::Push) return steps_in(gap);
  const int lines = static_cast<int>(gap.rows != 0) + static_cast<int>(gap.columns != 0);
  return metric == Metric::Slide ? lines : std::min(lines, 1);
}

using DistanceMethod = DistanceMap::Method;

DistanceMethod best_method(const Problem& problem, const Kind& kind, bool has_room,
                           const Tuning::Distances& tuning) {
  // If a kind has very many pieces and there are few holes, a position has few moves. Finding the
  // pieces that are nearest to the goals would then cost more than the rest of the search.
  const bool is_numerous =
      std::ssize(kind.starts) > std::max(tuning.crowd, tuning.crowd_per_hole * problem.holes);
  if (is_numerous && kind.goal_count() < kind.pieces()) return DistanceMethod::Placed;
  if (kind.has_choice) return has_room ? DistanceMethod::Table : DistanceMethod::OpenFloor;
  if (kind.goals.size() > 1) return has_room ? DistanceMethod::Table : DistanceMethod::Placed;
  const bool is_open =
      problem.floor_cells == problem.floor.spots() && problem.is_unrestricted(kind);
  const bool wants_table = !is_open || problem.floor.spots() <= tuning.small_floor;
  return has_room && wants_table ? DistanceMethod::Table : DistanceMethod::OpenFloor;
}

}  // namespace

DistanceMap::DistanceMap(const Problem& problem, const Kind& kind, Method method,
                         const Resources& resources)
    : problem_(&problem),
      kind_(&kind),
      method_(method),
      around_goals_(Floor::round(kind.goals)),
      table_(resources.budget) {
  if (method != Method::Table) return;
  DistanceFill fill(problem.floor, kind, table_, resources);
  stranded_goal_ = fill.flood_regions();
  fill.measure(problem.metric);
}

// On an open floor, the distance to a choice of places is taken as that to the rectangle around
// them, which is exact for the places along an edge. Inside the rectangle, an anchor that is not a
// place counts as 1. The result is the larger of two consistent bounds, and so is consistent.
MoveCount DistanceMap::without_table(Spot anchor) const {
  const Cell cell = problem_->floor.cell_at(anchor);
  if (method_ == Method::OpenFloor && !around_goals_.contains(cell))
    return distance_without_walls(cell - around_goals_.nearest_to(cell), problem_->metric);
  return kind_->is_goal(cell) ? 0 : 1;
}

Bytes room_for_distances(const Resources& resources) {
  constexpr std::size_t memory_over_tables = 4;
  return resources.tuning.distances.room.value_or(
      std::min(most_for_distances, Bytes{resources.budget.limit().count / memory_over_tables}));
}

DistanceHeuristic::DistanceHeuristic(const Problem& problem, const Resources& resources,
                                     std::span<const KindId> left_out)
    : problem_(problem) {
  const Tuning::Distances& tuning = resources.tuning.distances;
  std::size_t tables_left =
      room_for_distances(resources).count / sizeof(MoveCount) / problem.floor.spots();
  terms_.resize(problem.kinds.size());
  for (const Kind& kind : problem.kinds) {
    if (kind.goals.empty() || std::count(left_out.begin(), left_out.end(), kind.id) > 0) continue;
    const DistanceMethod method = best_method(problem, kind, tables_left > 0, tuning);
    tables_left -= method == DistanceMethod::Table ? 1 : 0;
    Term& term = terms_[index_of(kind.id)];
    term.map.emplace(problem, kind, method, resources);
    if (term.map->stranded_goal()) {
      // The table's distances would make h infinite, and no further table is worth its time.
      stranded_goal_ = term.map->stranded_goal();
      term.map.emplace(problem, kind, DistanceMethod::Placed, resources);
      tables_left = 0;
    }
    if (kind.goal_count() < kind.pieces() && term.map->method() != DistanceMethod::Placed) {
      term.surplus_index = surplus_kinds_.size();
      surplus_kinds_.push_back(kind.id);
    }
  }
}

MoveCount DistanceHeuristic::of(const Arrangement& position) const {
  std::int64_t sum = 0;
  std::vector<MoveCount> distances;
  for (const Kind& kind : problem_.kinds) {
    const std::optional<DistanceMap>& map = terms_[index_of(kind.id)].map;
    if (!map) continue;
    distances.clear();
    for (const Cell anchor : position[index_of(kind.id)]) {
      distances.push_back(map->at(problem_.floor.spot_of(anchor)));
    }
    const auto counted_end = distances.begin() + static_cast<std::ptrdiff_t>(kind.goal_count());
    std::nth_element(distances.begin(), counted_end, distances.end());
    sum = std::accumulate(distances.begin(), counted_end, sum);
  }
  if (sum >= DistanceMap::unreachable)
    throw LimitReached("a solution would have over a billion moves");
  return static_cast<MoveCount>(sum);
}

// Each method respects every symmetry. But a kind and its image can have different methods, if the
// memory for tables ran out between the two.
bool DistanceHeuristic::respects(const Symmetry& symmetry) const {
  const auto method_of = [&](KindId kind) {
    const std::optional<DistanceMap>& map = terms_[index_of(kind)].map;
    return map ? std::optional(map->method()) : std::nullopt;
  };
  return std::all_of(problem_.kinds.begin(), problem_.kinds.end(), [&](const Kind& kind) {
    return method_of(kind.id) == method_of(symmetry(kind.id));
  });
}

// Writes two distances to the scratch space for each surplus kind and each position: the largest
// distance that counts toward h, and the smallest that does not.
void DistanceHeuristic::find_cutoffs(const Batch& batch) const {
  const std::size_t positions = batch.positions.size();
  const std::size_t cutoffs = 2 * positions * surplus_kinds_.size();
  for (std::size_t surplus_index = 0; surplus_index < surplus_kinds_.size(); ++surplus_index) {
    const Kind& kind = problem_.kind(surplus_kinds_[surplus_index]);
    const DistanceMap& map = *terms_[index_of(kind.id)].map;
    batch.scratch.resize(cutoffs + positions * kind.pieces());
    MoveCount* out = &batch.scratch[2 * positions * surplus_index];
    MoveCount* distances = &batch.scratch[cutoffs];
    batch.generator.locate(kind.id, distances);
    for (std::size_t i = 0; i < positions; ++i, distances += kind.pieces()) {
      MoveCount* const end = distances + kind.pieces();
      std::transform(distances, end, distances, [&](Spot anchor) { return map.at(anchor); });
      MoveCount* const first_uncounted = distances + kind.goal_count();
      std::nth_element(distances, first_uncounted, end);
      *out++ = *std::max_element(distances, first_uncounted);
      *out++ = *first_uncounted;
    }
  }
}

void DistanceHeuristic::sort_moves(const Batch& batch, MoveList& moves,
                                   ByDeltaF<MoveList>& lists) const {
  find_cutoffs(batch);
  distribute_moves(moves, lists, [&](const BatchMove& move) {
    const auto& [map, surplus_index] = terms_[index_of(move.kind)];
    if (!map) return 1;
    const MoveCount before = map->at(move.from);
    const MoveCount after = map->at(move.to);
    if (!surplus_index) return 1 + after - before;
    // A piece that moves closer lowers h if it was at least as near as some counted piece. A piece
    // that moves away raises h if it was counted, unless an uncounted piece is equally near.
    const MoveCount* const cutoffs =
        &batch.scratch[2 * (batch.positions.size() * *surplus_index + move.parent)];
    return 1 - int{after < before && before <= cutoffs[0]} +
           int{after > before && before < cutoffs[1]};
  });
}

}  // namespace sliding_block
