// The paths from every cell are listed in a trie, shortest first and then in reading order. A path
// is a duplicate if an earlier path has the same effect on the tiles. Suffix links turn the trie
// into an automaton that finds a duplicate anywhere in a longer path, as in the string matching of
// Aho and Corasick (1975).
#include "search/tiles/move_automaton.h"

#include <algorithm>
#include <cmath>

#include "search/movegen/keys.h"

namespace sliding_block {
namespace {

// The move automaton is expected to examine `paths_per_cell` times b^steps paths for each cell.
// Here b is the hole's mean branching factor times the margin, since cells with many neighbours
// lie on more paths, and is at least `least_branching`.
constexpr int paths_per_cell = 4;
constexpr double branching_margin = 1.05;
constexpr double least_branching = 1.5;

using PathId = MoveAutomaton::StateId;
constexpr PathId no_path = UINT32_MAX;

struct Path {
  Spot hole;
  PathId prefix = no_path;                                         // without its last step
  PathId suffix = no_path;                                         // without its first step
  std::array<PathId, 4> next{no_path, no_path, no_path, no_path};  // by direction
  bool begins_a_duplicate = false;  // whether it is a proper prefix of a duplicate
};

class PathTrie {
 public:
  PathTrie(const TileTray& tray, const Resources& resources)
      : tray_(tray),
        clock_(resources.clock),
        paths_(resources.budget),
        effect_(1 + tray.cells() / sizeof(Word)),
        effects_(effect_.size(), resources.budget) {
    for (Spot hole = 0; hole < tray.cells(); ++hole) {
      for (Spot spot = 0; spot < tray.cells(); ++spot) label(spot, spot == hole ? 0 : spot + 1);
      effects_.insert(effect_);
      paths_.push_back({hole});
    }
  }

  const Buffer<Path>& grow(int steps) {
    PathId path = 0;
    for (int length = 0; length <= steps; ++length) {
      for (const std::size_t end = paths_.size(); path < end; ++path) {
        if (path % paths_per_clock_check == 0) clock_.check();
        for (const Direction direction : all_directions) {
          const PathId next = extend(path, direction, length < steps);
          paths_[path].next[index_of(direction)] = next;
        }
      }
    }
    return paths_;
  }

 private:
  static constexpr PathId paths_per_clock_check = 1024;

  // A path's effect has one byte for each cell, which says where the tile on that cell came from.
  // Effects are stored as keys, so their first byte, which a key reserves for the last move, stays
  // unused.
  Word label_at(Spot spot) const { return effect_[(spot + 1) / 8] >> (spot + 1) % 8 * 8 & 0xFF; }
  void label(Spot spot, Word value) {
    effect_[(spot + 1) / 8] ^= (label_at(spot) ^ value) << (spot + 1) % 8 * 8;
  }

  // Returns the longest suffix that the trie holds of this path plus one step, or `no_path` if the
  // step leaves the floor or completes a duplicate. With `may_add`, a new path joins the trie.
  PathId extend(PathId id, Direction direction, bool may_add) {
    const Path path = paths_[id];
    const Word neighbour = tray_.neighbour(TileTray::bit(path.hole), direction);
    if (neighbour == 0) return no_path;
    const Spot to = lowest_cell(neighbour);
    const PathId suffix = path.suffix == no_path ? MoveAutomaton::start_at(to)
                                                 : paths_[path.suffix].next[index_of(direction)];
    if (suffix == no_path || !may_add) return suffix;

    std::copy_n(effects_[id].begin(), effect_.size(), effect_.begin());
    label(path.hole, label_at(to));
    label(to, 0);
    if (effects_.insert(effect_)) {
      paths_.push_back({to, id, suffix});
      return static_cast<PathId>(paths_.size() - 1);
    }
    for (; id != no_path; id = paths_[id].prefix) paths_[id].begins_a_duplicate = true;
    return no_path;
  }

  const TileTray& tray_;
  Clock& clock_;
  Buffer<Path> paths_;
  std::vector<Word> effect_;
  KeySet effects_;  // by path
};

}  // namespace

std::size_t MoveAutomaton::paths_of(const TileTray& tray, int steps) {
  // The hole never steps straight back, so it has one choice less than its cell has neighbours.
  const double branching = 2.0 * tray.edges_among(tray.floor()) / count_cells(tray.floor()) - 1;
  const double base = std::max(least_branching, branching_margin * branching);
  return static_cast<std::size_t>(paths_per_cell * tray.cells() * std::pow(base, steps));
}

// A state stands for the longest suffix of the hole's path that is the beginning of some duplicate.
MoveAutomaton::MoveAutomaton(const TileTray& tray, int steps, const Resources& resources)
    : steps_(steps), states_(resources.budget) {
  PathTrie trie(tray, resources);
  const Buffer<Path>& paths = trie.grow(steps);
  const auto is_state = [](const Path& path) {
    return path.begins_a_duplicate || path.suffix == no_path;
  };
  Buffer<StateId> state_of(resources.budget);
  StateId count = 0;
  for (const Path& path : paths)
    state_of.push_back(is_state(path) ? count++ : state_of[path.suffix]);

  for (const Path& path : paths) {
    if (!is_state(path)) continue;
    State state{static_cast<std::uint8_t>(path.hole)};
    for (const PathId next : path.next) {
      if (next == no_path) continue;
      state.cells[state.exits] = static_cast<std::uint8_t>(paths[next].hole);
      state.next[state.exits++] = state_of[next];
    }
    states_.push_back(state);
  }
}

}  // namespace sliding_block
