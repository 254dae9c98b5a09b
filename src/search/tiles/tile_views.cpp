#include "search/tiles/tile_views.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "search/analysis/symmetry.h"

namespace sliding_block {
namespace {

using Homes = std::vector<int>;  // the goal cells of one group's tiles

constexpr std::uint8_t no_moves = 0;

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

// One other than the identity that keeps the open cells open.
std::optional<Turn> turn_of_goal(const Problem& problem, const TileTray& tray) {
  const Word open = tray.left_open_by(problem.goals());
  const std::vector<Turn> turns = turns_of_floor(problem);
  const auto found = std::find_if(turns.begin() + 1, turns.end(), [&](Turn turn) {
    Word turned = 0;
    for_each_bit(open, [&](int cell) {
      turned |= TileTray::bit(tray.number_of(turn(tray.cell_at(cell), problem)));
    });
    return turned == open;
  });
  return found == turns.end() ? std::nullopt : std::optional(*found);
}

std::vector<Homes> groups_of(const Problem& problem, const TileTray& tray, std::size_t size) {
  const Word homes = tray.floor() & ~tray.left_open_by(problem.goals());
  std::vector<Homes> groups = group_homes(tray, homes, size, false);
  if (!turn_of_goal(problem, tray)) {
    for (const Homes& group : group_homes(tray, homes, size, true)) groups.push_back(group);
  }
  return groups;
}

TileView make_view(const Problem& problem, const TileTray& tray, Turn turn,
                   std::span<const Homes> groups, std::span<const Buffer<std::uint8_t>> databases) {
  TileView view;
  const auto image_of = [&](Cell cell) { return tray.number_of(turn(cell, problem)); };
  for_each_bit(tray.floor(), [&](int cell) {
    view.image[cell] = static_cast<std::uint8_t>(image_of(tray.cell_at(cell)));
  });
  std::array<Word, word_bits> start_by_home{};
  for (const Kind& kind : problem.kinds) {
    if (!kind.goals.empty()) start_by_home[image_of(kind.goals[0])] = image_of(kind.starts[0]);
  }

  const auto bits = static_cast<std::uint32_t>(bits_per_cell(tray));
  std::uint32_t used = word_bits;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    if (used + groups[g].size() * bits > word_bits) {
      view.low_bits.push_back(0);
      view.start.push_back(0);
      view.groups.resize(view.start.size() * word_bits);
      used = 0;
    }
    const auto word = static_cast<std::uint32_t>(view.start.size() - 1);
    const TileView::Group group{databases[g].data(), databases[g].size() - 1, word, used};
    for (const int home : groups[g]) {
      view.low_bits[word] |= Word{1} << used;
      view.start[word] |= start_by_home[home] << used;
      view.groups[word * word_bits + used] = group;
      used += bits;
    }
    view.start_estimate += group.moves_for(view.start[word]);
  }
  view.groups.push_back({&no_moves});
  return view;
}

}  // namespace

BuildCost TileViews::cost(const Problem& problem, const TileTray& tray, std::size_t group_size) {
  BuildCost sum;
  for (const Homes& group : groups_of(problem, tray, group_size)) {
    const BuildCost one = cost_of_pattern_database(tray, group.size());
    sum = {sum.states + one.states, {sum.memory.count + one.memory.count}};
  }
  return sum;
}

TileViews::TileViews(const Problem& problem, const TileTray& tray, std::size_t group_size,
                     const Resources& resources) {
  constexpr std::uint64_t states_worth_sharing = 20'000;
  const std::vector<Homes> groups = groups_of(problem, tray, group_size);
  for (std::size_t g = 0; g < groups.size(); ++g) databases_.emplace_back(resources.budget);
  const auto build = [&](std::size_t g, WorkerId /*worker*/) {
    databases_[g] =
        build_pattern_database(tray, groups[g], tray.left_open_by(problem.goals()), resources);
  };
  if (cost(problem, tray, group_size).states >= states_worth_sharing) {
    resources.team.for_each(groups.size(), build);
  } else {
    for (std::size_t g = 0; g < groups.size(); ++g) build(g, WorkerId::First);
  }

  const std::optional<Turn> turn = turn_of_goal(problem, tray);
  const std::size_t each = turn ? groups.size() : groups.size() / 2;
  const std::span all_groups(groups);
  const std::span all_databases(databases_);
  views_ = {make_view(problem, tray, Turn{}, all_groups.first(each), all_databases.first(each)),
            make_view(problem, tray, turn.value_or(Turn{}), all_groups.last(each),
                      all_databases.last(each))};
}

}  // namespace sliding_block
