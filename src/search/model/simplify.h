// Removes from a puzzle whatever cannot matter, before any method is chosen for it. A tray with a
// margin of unreachable floor is then the same problem as the tray alone, and gets the same methods
// and heuristics. Three things become wall:
//
//   - a piece that can never move;
//   - floor that no piece can ever cover;
//   - a closed room whose goals are all met at the start, with the pieces in it. A move there
//     changes nothing elsewhere, so no shortest solution has one.
//
// The goals that those pieces meet drop out. No cell changes its coordinates, and every shortest
// solution remains, so the canonical solution is that of the puzzle as it was given.
#pragma once

#include <optional>
#include <vector>

#include "core/position.h"
#include "search/tuning.h"

namespace sliding_block {

struct Simplified {
  std::optional<Puzzle> puzzle{};       // nothing if it is unchanged, or has no solution
  std::optional<Cell> hopeless_goal{};  // a goal that can never be met
};

Simplified simplify(const Puzzle& puzzle, const Tuning::Choice& tuning);

// The rooms of a tray: the connected parts of its floor. A piece whose cells do not touch may lie
// in several parts, which then count as one room. This is a union-find structure over the cells.
class Rooms {
 public:
  using RoomId = int;

  // The puzzle must outlive this object.
  explicit Rooms(const Puzzle& puzzle);

  RoomId of(Cell cell);

  // Those that have a goal that is not met at the start, in reading order.
  std::vector<RoomId> unsolved(const Position& start);

  // The puzzle with just this room and its goals. There must be floor in another room.
  Simplified alone(RoomId room);

 private:
  void join(Cell a, Cell b);
  RoomId of(const Goal& goal);

  const Puzzle& puzzle_;
  std::vector<RoomId> parents_;
};

}  // namespace sliding_block
