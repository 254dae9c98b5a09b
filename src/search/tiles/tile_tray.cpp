#include "search/tiles/tile_tray.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "search/model/arrangements.h"

namespace sliding_block {
namespace {

// The effort that the test of solvability may spend on listing goal states, in pieces placed.
// It is small because the test runs before every search.
constexpr std::size_t solvability_effort = 1 << 14;

using Tiles = std::array<KindId, word_bits>;  // by cell

// A biconnected component of the floor.
struct FloorComponent {
  std::vector<int> cells;  // without the entrance; in order round the cycle, if it is one
  bool is_cycle = false;
};

Tiles tiles_of(const Arrangement& arrangement, const TileTray& tray) {
  Tiles tiles{};
  for (std::size_t kind = 0; kind < arrangement.size(); ++kind) {
    for (const Cell anchor : arrangement[kind]) {
      tiles[tray.spot_of(anchor)] = static_cast<KindId>(kind);
    }
  }
  return tiles;
}

// By cell: the entrance of its component, which is the last cell that every path from the hole to
// that cell must pass (its immediate dominator).
std::array<int, word_bits> entrances_of(const TileTray& tray, int hole) {
  const Word reachable = tray.flood(TileTray::bit(hole), tray.floor());
  std::array<int, word_bits> entrances{};
  std::array<Word, word_bits> behind{};
  entrances.fill(hole);
  behind[hole] = reachable;
  for_each_bit(reachable & ~TileTray::bit(hole), [&](int entrance) {
    const Word others = reachable & ~TileTray::bit(entrance);
    behind[entrance] = others & ~tray.flood(TileTray::bit(hole), others);
    for_each_bit(behind[entrance], [&](int cell) {
      if (count_cells(behind[entrance]) < count_cells(behind[entrances[cell]]))
        entrances[cell] = entrance;
    });
  });
  return entrances;
}

// A cell that the hole cannot reach is a component by itself.
std::vector<FloorComponent> components_of(const TileTray& tray, int hole) {
  const Word reachable = tray.flood(TileTray::bit(hole), tray.floor());
  const std::array<int, word_bits> entrances = entrances_of(tray, hole);
  std::vector<FloorComponent> components;
  for_each_bit(tray.floor() & ~reachable, [&](int cell) { components.push_back({{cell}}); });

  for (Word left = reachable & ~TileTray::bit(hole); left != 0;) {
    const int entrance = entrances[lowest_cell(left)];
    Word same_entrance = 0;
    for_each_bit(left, [&](int cell) {
      same_entrance |= entrances[cell] == entrance ? TileTray::bit(cell) : 0;
    });
    Word cells = tray.flood(left & -left, same_entrance);
    left &= ~cells;

    FloorComponent& component = components.emplace_back();
    component.is_cycle =
        tray.edges_among(cells | TileTray::bit(entrance)) == count_cells(cells) + 1;
    for (int last = entrance; cells != 0; cells &= ~TileTray::bit(last)) {
      last = lowest_cell(component.is_cycle ? cells & tray.around(TileTray::bit(last)) : cells);
      component.cells.push_back(last);
    }
  }
  return components;
}

// Moves the hole along a shortest path. Returns false if there is no path.
bool move_hole(Tiles& tiles, int from, int to, const TileTray& tray) {
  std::vector<Word> within{TileTray::bit(to)};  // by n: the cells within n steps of `to`
  while ((within.back() & TileTray::bit(from)) == 0) {
    const Word wider = within.back() | tray.around(within.back());
    if (wider == within.back()) return false;
    within.push_back(wider);
  }
  for (within.pop_back(); !within.empty(); within.pop_back()) {
    const int next = lowest_cell(within.back() & tray.around(TileTray::bit(from)));
    tiles[std::exchange(from, next)] = tiles[next];
  }
  return true;
}

// Whether the number of inversions is odd.
bool is_odd(const std::vector<KindId>& tiles) {
  bool odd = false;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) odd = odd != (tiles[j] > tiles[i]);
  }
  return odd;
}

bool can_rearrange(const FloorComponent& component, const Tiles& start, const Tiles& goal) {
  std::vector<KindId> have;
  std::vector<KindId> want;
  for (const int cell : component.cells) {
    have.push_back(start[cell]);
    want.push_back(goal[cell]);
  }
  if (component.is_cycle) {
    for (std::size_t turn = 0; turn < have.size() && have != want; ++turn) {
      std::rotate(have.begin(), have.begin() + 1, have.end());
    }
    return have == want;
  }
  const bool same_parity = is_odd(have) == is_odd(want);
  std::sort(have.begin(), have.end());
  std::sort(want.begin(), want.end());
  return have == want &&
         (same_parity || std::adjacent_find(have.begin(), have.end()) != have.end());
}

}  // namespace

bool is_tile_puzzle(const Problem& problem) {
  const auto is_tile = [&](const Kind& kind) {
    return kind.shape().area() == 1 && problem.is_unrestricted(kind);
  };
  return problem.holes == 1 && std::all_of(problem.kinds.begin(), problem.kinds.end(), is_tile);
}

std::optional<TileTray> TileTray::of(const Problem& problem) {
  const Size size = problem.floor.size;
  if (size.area() > word_bits || size.width == word_bits || !is_tile_puzzle(problem))
    return std::nullopt;
  return TileTray(problem);
}

TileTray::TileTray(const Problem& problem) : spots_(problem.floor), masks_{spots_.size.width} {
  for (int cell = 0; cell < cells(); ++cell) {
    if (problem.puzzle.is_floor(cell_at(cell))) masks_.floor |= bit(cell);
    if (cell % masks_.width != masks_.width - 1) masks_.not_last_column |= bit(cell);
  }
}

Word TileTray::left_open_by(const Arrangement& arrangement) const {
  Word open = floor();
  for (const std::vector<Cell>& anchors : arrangement) {
    for (const Cell anchor : anchors) open &= ~bit(spot_of(anchor));
  }
  return open;
}

int TileTray::edges_among(Word cells) const {
  return count_cells(cells & masks_.above(cells)) + count_cells(cells & masks_.left_of(cells));
}

std::optional<bool> is_solvable(const Problem& problem, const TileTray& tray) {
  const Tiles start = tiles_of(problem.start(), tray);
  const int hole = lowest_cell(tray.left_open_by(problem.start()));
  const std::vector<FloorComponent> components = components_of(tray, hole);
  bool solvable = false;
  const auto try_goal_state = [&](const Arrangement& goal_state) {
    Tiles goal = tiles_of(goal_state, tray);
    const auto can_match = [&](const FloorComponent& component) {
      return can_rearrange(component, start, goal);
    };
    solvable =
        solvable || (move_hole(goal, lowest_cell(tray.left_open_by(goal_state)), hole, tray) &&
                     std::all_of(components.begin(), components.end(), can_match));
  };
  const bool tried_all = for_each_goal_state(problem, solvability_effort, try_goal_state);
  return solvable || tried_all ? std::optional(solvable) : std::nullopt;
}

}  // namespace sliding_block
