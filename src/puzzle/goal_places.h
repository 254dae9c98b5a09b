// The places that a goal such as "X right" stands for.
#pragma once

#include <vector>

#include "core/move_rule.h"

namespace sliding_block {

// The anchors at which a piece may stand and touches this edge of the tray.
std::vector<Cell> anchors_along(Direction edge, const MoveRule& piece, Size tray);

// A piece that moves along one axis only never leaves its lane.
inline bool is_in_lane(Cell place, const Piece& piece) {
  return (piece.mobility.vertical || place.row == piece.anchor.row) &&
         (piece.mobility.horizontal || place.column == piece.anchor.column);
}

// Leaves out the places outside that lane, unless there are no others.
Places places_in_lane(const Places& places, const Piece& piece);

// The goals with only those places, which are all that matter unless a piece is lifted off the
// tray. If that would leave two goals that overlap, they all stay as they are.
std::vector<Goal> goals_in_lanes(const Puzzle& puzzle);

}  // namespace sliding_block
