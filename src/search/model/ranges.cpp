#include "search/model/ranges.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

Floor whole_range(const Floor& floor, const Shape& shape) {
  const auto [corner, size] = shape.bounds();
  return {floor.corner + corner * -1,
          {floor.size.height - size.height + 1, floor.size.width - size.width + 1}};
}

std::vector<Kind> split_by_lane(std::vector<Kind> kinds) {
  std::vector<Kind> split;
  for (Kind& kind : kinds) {
    const Mobility mobility = kind.rule.mobility();
    if (!kind.goals.empty() || (mobility.horizontal && mobility.vertical)) {
      split.push_back(std::move(kind));
      continue;
    }
    for (const Cell start : kind.starts) split.push_back({kind.id, kind.rule, {}, {start}});
  }
  return split;
}

void confine(Kind& kind) {
  if (kind.starts.empty()) return;
  std::vector<bool> is_reached(kind.range.spots());
  std::vector<Cell> reached = kind.starts;
  for (const Cell start : kind.starts) is_reached[kind.range.spot_of(start)] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Direction direction : all_directions) {
      const Cell to = reached[next] + direction;
      if (!kind.rule.may_step(reached[next], direction) || is_reached[kind.range.spot_of(to)])
        continue;
      is_reached[kind.range.spot_of(to)] = true;
      reached.push_back(to);
    }
  }
  reached.insert(reached.end(), kind.goals.begin(), kind.goals.end());
  kind.range = Floor::round(reached);
  kind.rule.confine(kind.range.corner, kind.range.size);
}

}  // namespace sliding_block
