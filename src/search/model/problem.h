// The puzzle as the fast search sees it: a floor, and for each kind of piece its rule, where its
// pieces start and where they must end.
#pragma once

#include <algorithm>
#include <vector>

#include "puzzle/kinds.h"
#include "puzzle/move.h"
#include "search/model/floor.h"

namespace sliding_block {

struct Kind {
  KindId id{};
  MoveRule rule;
  Floor range{};               // of its anchors: see ranges.h
  std::vector<Cell> starts{};  // anchors, in reading order
  std::vector<Cell> goals{};   // likewise; each to be filled by any piece of the kind

  const Shape& shape() const { return rule.shape(); }
  std::size_t pieces() const { return starts.size(); }
  bool starts_solved() const {
    return std::includes(starts.begin(), starts.end(), goals.begin(), goals.end());
  }
};

// A position: the anchors of each kind.
using Arrangement = std::vector<std::vector<Cell>>;

struct Problem {
  // The puzzle must outlive the problem.
  Problem(const Puzzle& source, Metric counted_in);

  const Kind& kind(KindId id) const { return kinds[index_of(id)]; }
  Arrangement start() const;
  Arrangement goals() const;
  bool starts_solved() const;

  // Whether nothing but the edge of the floor, or of its walls, ever stops a piece of this kind.
  bool is_unrestricted(const Kind& kind) const;

  // By cell: whether it is a wall, or lies under a goal.
  Grid<bool> taken_by_goals() const;

  const Puzzle& puzzle;
  Metric metric;
  std::vector<Kind> kinds;
  Floor floor;
  int floor_cells = 0;
  int holes = 0;  // floor cells that no piece covers

 private:
  std::vector<Terrain> terrains_;  // those that the floor has
};

}  // namespace sliding_block
