// The names of the metrics, and a move together with its route. Move and Metric themselves are in
// sliding_block.h.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "puzzle/geometry.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

inline constexpr std::array all_metrics{Metric::Step, Metric::Slide, Metric::Path};

constexpr std::string_view name_of(Metric metric) {
  constexpr std::array<std::string_view, 3> names{"step", "slide", "path"};
  return names[index_of(metric)];
}

// The moves that undo these.
inline std::vector<Move> reversed(const std::vector<Move>& moves) {
  std::vector<Move> back(moves.rbegin(), moves.rend());
  for (Move& move : back) move = {move.to, move.from};
  return back;
}

// One straight run of a route.
struct Leg {
  Direction direction{};
  int length = 0;

  friend bool operator==(const Leg&, const Leg&) = default;
  Offset offset() const { return offset_of(direction) * length; }
};

using Route = std::vector<Leg>;

// A move that the rules have accepted, with the piece that made it and the route that it took.
struct PlayedMove {
  PieceId piece{};
  Move move;
  Route route;
};

}  // namespace sliding_block
