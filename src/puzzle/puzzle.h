// The puzzle as plain data: a tray, the pieces on it, and what the goal asks for. Both file formats
// become this, and nothing here knows a format or a search.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzle/geometry.h"
#include "puzzle/mobility.h"
#include "puzzle/shape.h"

namespace sliding_block {

inline constexpr int longest_side = 1000;

enum class ShapeId : std::int32_t {};  // a place in Puzzle::shapes
enum class PieceId : std::int32_t {};  // a place in Puzzle::pieces

struct Piece {
  ShapeId shape{};
  Cell anchor;
  std::optional<char> letter{};  // blocks have none
  Mobility mobility{};
};

// A place that must be filled when the puzzle is solved.
struct Goal {
  ShapeId shape{};
  Cell anchor;
  std::optional<PieceId> piece{};  // the piece that must lie here
  Mobility mobility{};             // without a piece: any of this shape and mobility will do
};

struct Puzzle {
  Grid<Terrain> tray;
  std::vector<Shape> shapes;  // no two are equal
  std::vector<Piece> pieces;
  std::vector<Goal> goals;  // within one shape, either all name a piece or none does

  Size size() const { return tray.size(); }
  bool is_floor(Cell cell) const {  // gates included
    return size().contains(cell) && tray[cell] != Terrain::Wall;
  }
  const Shape& shape(ShapeId id) const { return shapes[index_of(id)]; }
  const Piece& piece(PieceId id) const { return pieces[index_of(id)]; }
  const Shape& shape_of(PieceId id) const { return shape(piece(id).shape); }
};

}  // namespace sliding_block
