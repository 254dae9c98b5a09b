// Gates and axes keep a piece to a part of the floor, its range: a car to its lane, or all but the
// goal piece to their box. Nothing outside it need be stored, tabled or listed.
#pragma once

#include <vector>

#include "search/model/problem.h"

namespace sliding_block {

// The anchors at which the shape lies within the floor's rectangle.
Floor whole_range(const Floor& floor, const Shape& shape);

// Makes each piece that has a locked axis and no goal a kind by itself. Two of them are in
// different lanes, or else cannot pass each other, so they had no repeats to save by being alike.
std::vector<Kind> split_by_lane(std::vector<Kind> kinds);

// Narrows its range and its rule to the rectangle round its goals and all anchors that its pieces
// could reach if they were alone. That forbids no move from any position that the start can reach.
void confine(Kind& kind);

}  // namespace sliding_block
