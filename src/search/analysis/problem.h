// The puzzle as a search sees it. Pieces that the goal cannot tell apart share a kind, and a
// position says only where each kind lies: Red Donkey has 26 thousand such positions within reach,
// where telling its pieces apart would give 15 million.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

enum class KindId : std::int32_t {};  // a place in Problem::kinds

struct Kind {
  ShapeId shape{};
  std::vector<Cell> starts;  // anchors, in reading order
  std::vector<Cell> goals;   // likewise; each to be filled by any piece of the kind
};

// A position: the anchors of each kind.
using Arrangement = std::vector<std::vector<Cell>>;

struct Problem {
  // The puzzle must outlive the problem.
  Problem(const Puzzle& source, Metric counted_in);

  const Shape& shape_of(const Kind& kind) const { return puzzle.shape(kind.shape); }
  Arrangement start() const;
  Arrangement goals() const;
  bool starts_solved() const;

  // Whether the shape, anchored here, lies on the floor: inside the tray and on no wall.
  bool fits(const Shape& shape, Cell anchor) const;

  const Puzzle& puzzle;
  Metric metric;
  std::vector<Kind> kinds;
  int floor_cells = 0;
  int holes = 0;  // floor cells that no piece covers

  // The smallest rectangle that holds the whole floor.
  Cell floor_corner;
  Size floor_size;
};

}  // namespace sliding_block
