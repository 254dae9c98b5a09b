// The puzzle as plain data: a tray, the pieces on it, and what the goal asks for. Every input
// format is read into this form, which knows nothing about formats or searches. Terrain and
// Mobility only describe the rules that differ between cells and between pieces; MoveRule applies
// those rules.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "puzzle/geometry.h"
#include "puzzle/places.h"
#include "puzzle/shape.h"

namespace sliding_block {

// A gate is a floor cell that only some pieces may cover.
enum class Terrain : std::uint8_t { Floor, Gate, Wall };

// How a piece may move. A piece that may go in one direction may also go in the opposite one, so
// every move can be undone. The searches rely on that throughout.
struct Mobility {
  bool horizontal = true;
  bool vertical = true;
  bool passes_gates = false;

  friend auto operator<=>(const Mobility&, const Mobility&) = default;

  constexpr bool may_cover(Terrain terrain) const {
    return terrain == Terrain::Floor || (terrain == Terrain::Gate && passes_gates);
  }
  constexpr bool may_go(Direction direction) const {
    return is_vertical(direction) ? vertical : horizontal;
  }

  // The same mobility on a tray whose rows and columns are swapped.
  constexpr Mobility transposed() const { return {vertical, horizontal, passes_gates}; }
};

inline constexpr int longest_side = 1000;  // the most rows, and the most columns, of a tray

enum class ShapeId : std::int32_t {};  // an index into Puzzle::shapes
enum class PieceId : std::int32_t {};  // an index into Puzzle::pieces

// Tiles of one colour are interchangeable, and any of them fills a goal of that colour.
enum class ColourId : std::int32_t { None };

struct Piece {
  ShapeId shape{};
  Cell anchor;
  Mobility mobility{};
  ColourId colour{};  // None, unless a goal asks for this colour
};

// A place that must be filled when the puzzle is solved. If the goal names a piece, that piece must
// lie there. Otherwise any piece with the goal's shape, mobility and colour will do.
//
// A goal that names a piece may offer it a choice of places. They are alternatives, so they may
// overlap each other and the places of other goals.
struct Goal {
  ShapeId shape{};
  Places places;
  std::optional<PieceId> piece{};
  Mobility mobility{};
  ColourId colour{};

  bool has_choice() const { return places.size() > 1; }
};

// The anchor by which a piece or a goal is sorted.
inline Cell first_anchor(const Piece& piece) { return piece.anchor; }
inline Cell first_anchor(const Goal& goal) { return goal.places.front(); }

// Everything that tells two pieces apart, if no goal names either of them.
using Likeness = std::tuple<ShapeId, Mobility, ColourId>;

template <class PieceOrGoal>
Likeness likeness_of(const PieceOrGoal& placed) {
  return {placed.shape, placed.mobility, placed.colour};
}

struct Puzzle {
  Grid<Terrain> tray;
  std::vector<Shape> shapes;  // no two are equal
  std::vector<Piece> pieces;
  // Among the goals of one likeness, either all name a piece or none does.
  std::vector<Goal> goals;
  // By piece, or empty if the pieces are unnamed blocks. Only single cells can share a name.
  std::vector<std::string> names{};
  Metric metric = Metric::Step;  // unless another is asked for

  // The library's functions begin with these, so that no other code meets own_metric.
  Metric resolved(Metric asked) const { return asked == own_metric ? metric : asked; }
  Question resolved(Question asked) const {
    asked.metric = resolved(asked.metric);
    return asked;
  }

  Size size() const { return tray.size(); }
  bool is_floor(Cell cell) const {  // gates included
    return size().contains(cell) && tray[cell] != Terrain::Wall;
  }
  bool is_gate(Cell cell) const { return size().contains(cell) && tray[cell] == Terrain::Gate; }
  const Shape& shape(ShapeId id) const { return shapes[index_of(id)]; }
  const Piece& piece(PieceId id) const { return pieces[index_of(id)]; }
  const Shape& shape_of(PieceId id) const { return shape(piece(id).shape); }

  bool has_gates() const {
    bool has = false;
    for_each_cell(size(), [&](Cell cell) { has = has || is_gate(cell); });
    return has;
  }

  // The number of holes. A hole is a floor cell that no piece covers.
  int holes() const {
    int count = 0;
    for_each_cell(size(), [&](Cell cell) { count += is_floor(cell) ? 1 : 0; });
    for (const Piece& one : pieces) count -= shape(one.shape).area();
    return count;
  }
};

}  // namespace sliding_block
