#include "search/estimates/tile_groups.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "search/estimates/tile_database.h"
#include "search/model/symmetry.h"

namespace sliding_block {
namespace {

using Homes = std::vector<int>;  // the goal cells of one group's tiles

// Tiles with neighbouring homes get in each other's way most, so groups should be compact. Each
// starts from the most enclosed home that is left, and grows by the home nearest to all it has.
std::vector<Homes> group_homes(const TileTray& tray, Word homes, std::size_t size,
                               bool by_columns) {
  std::vector<Homes> groups;
  while (homes != 0) {
    if (groups.empty() || groups.back().size() == size) groups.emplace_back();
    const auto badness = [&](int home) {
      const Cell cell = tray.cell_at(home);
      int spread = 0;
      for (const int member : groups.back()) {
        const Offset gap = cell - tray.cell_at(member);
        spread += std::abs(gap.rows) + std::abs(gap.columns);
      }
      const int ways_out = count_cells(tray.around(TileTray::bit(home)) & homes);
      return std::tuple(spread, ways_out, by_columns ? cell.column : cell.row);
    };
    int best = lowest_cell(homes);
    for_each_bit(homes, [&](int home) { best = badness(home) < badness(best) ? home : best; });
    groups.back().push_back(best);
    homes &= ~TileTray::bit(best);
  }
  return groups;
}

std::vector<std::vector<Homes>> partitions_of(const Problem& problem, const TileTray& tray,
                                              std::size_t size) {
  const Word homes = tray.floor() & ~tray.left_open_by(problem.goals());
  std::vector<std::vector<Homes>> partitions{group_homes(tray, homes, size, false)};
  if (Symmetry::all_of(problem).size() == 1)
    partitions.push_back(group_homes(tray, homes, size, true));
  return partitions;
}

}  // namespace

std::optional<BuildCost> cost_of_tile_partitions(const Problem& problem, const TileTray& tray,
                                                 std::size_t group_size) {
  if (group_size * bits_per_cell(tray) > 25) return std::nullopt;
  BuildCost sum;
  for (const auto& partition : partitions_of(problem, tray, group_size)) {
    for (const Homes& group : partition) {
      const BuildCost one = cost_of_pattern_database(tray, group.size());
      sum = {sum.states + one.states, {sum.memory.count + one.memory.count}};
    }
  }
  return sum;
}

std::vector<Partition> build_tile_partitions(const Problem& problem, const TileTray& tray,
                                             std::size_t group_size, const Resources& resources) {
  const auto homes = partitions_of(problem, tray, group_size);
  std::vector<Partition> partitions(homes.size(), Partition(homes[0].size()));
  const auto build = [&](std::size_t i, WorkerId /*worker*/) {
    const Homes& group = homes[i % homes.size()][i / homes.size()];
    PatternDatabase database{
        {}, {}, build_pattern_database(tray, group, tray.left_open_by(problem.goals()), resources)};
    for (const int home : group) {
      for (Spot spot = 0; spot < tray.cells(); ++spot)
        database.offsets.push_back(spot << database.group.size() * bits_per_cell(tray));
      database.group.push_back(
          std::find_if(problem.kinds.begin(), problem.kinds.end(), [&](const Kind& kind) {
            return kind.goals == std::vector{tray.cell_at(home)};
          })->id);
    }
    partitions[i % homes.size()][i / homes.size()] =
        std::make_shared<PatternDatabase>(std::move(database));
  };
  const std::size_t count = homes.size() * homes[0].size();
  if (cost_of_tile_partitions(problem, tray, group_size)->states >= 20'000) {
    resources.threads.for_each(count, build);
  } else {
    for (std::size_t i = 0; i < count; ++i) build(i, WorkerId::First);
  }
  return partitions;
}

}  // namespace sliding_block
