#include "search/tiles/hole_paths.h"

#include <map>

namespace sliding_block {
namespace {

using Path = std::vector<int>;  // the hole's latest cells

constexpr std::size_t cells_in_half_turn = 7;

// Whether the path could still become six steps round a square, the wrong way. On a grid, a path
// that never steps back and keeps to four cells of a square is going round it.
bool circles_the_wrong_way(const Path& path, const TileTray& tray) {
  if (path.size() < 3) return true;
  const Cell first = tray.cell_at(path[0]);
  const Offset diagonal = tray.cell_at(path[2]) - first;
  const Cell fourth = first + (tray.cell_at(path[2]) - tray.cell_at(path[1]));
  if (diagonal.rows == 0 || diagonal.columns == 0 || tray.number_of(fourth) > path[1]) return false;
  for (std::size_t i = 3; i < path.size(); ++i) {
    if (path[i] != (i == 3 ? tray.number_of(fourth) : path[i - 4])) return false;
  }
  return true;
}

}  // namespace

// A state is the longest end of the path so far that matters.
HolePaths::HolePaths(const TileTray& tray, int hole) {
  std::vector<Path> paths{{hole}};
  std::map<Path, State> states;
  for (std::size_t state = 0; state < paths.size(); ++state) {
    const Path path = paths[state];
    const int previous = path.size() > 1 ? path[path.size() - 2] : hole;
    steps_.push_back({static_cast<std::uint8_t>(path.back()), static_cast<std::uint8_t>(previous)});
    Exits& exits = exits_.emplace_back();
    for_each_bit(tray.around(TileTray::bit(path.back())) & ~TileTray::bit(previous), [&](int cell) {
      Path longer = path;
      longer.push_back(cell);
      while (!circles_the_wrong_way(longer, tray)) longer.erase(longer.begin());
      if (longer.size() == cells_in_half_turn) return;
      const auto [entry, is_new] = states.try_emplace(longer, static_cast<State>(paths.size()));
      if (is_new) paths.push_back(longer);
      exits.states[exits.count++] = entry->second;
    });
  }
}

}  // namespace sliding_block
