// The rules for a single piece, and the grouping of interchangeable pieces into kinds.
#pragma once

#include "core/puzzle.h"

namespace sliding_block {

// Where a piece may stand and which steps it may take, if no other piece is in the way. The plain
// rules, the move generators, the heuristics and the planner all get their answers from this class.
class MoveRule {
 public:
  // The puzzle must outlive the rule.
  MoveRule(const Puzzle& puzzle, ShapeId shape, Mobility mobility)
      : tray_(&puzzle.tray),
        shape_(&puzzle.shape(shape)),
        mobility_(mobility),
        edges_(std::make_shared<Shape::Edges>(shape_->edges())) {}

  const Shape& shape() const { return *shape_; }
  Mobility mobility() const { return mobility_; }

  // The piece's leading edge for a step in this direction (see Shape::Edges).
  const std::vector<Offset>& edge(Direction direction) const {
    return (*edges_)[index_of(direction)];
  }

  // Keeps the anchor within this rectangle from now on.
  void confine(Cell corner, Size size) {
    range_corner_ = corner;
    range_ = size;
  }

  // Accepts any anchor, even one outside the tray.
  bool may_stand(Cell anchor) const {
    bool may = is_in_range(anchor);
    shape_->for_each_cell_at(anchor, [&](Cell cell) { may = may && may_cover(cell); });
    return may;
  }

  // The piece must be allowed to stand at `from`. `is_free` is asked about each cell that the step
  // enters.
  template <class IsFree>
  bool may_step(Cell from, Direction direction, IsFree is_free) const {
    const Cell to = from + direction;
    return mobility_.may_go(direction) && is_in_range(to) &&
           std::all_of(edge(direction).begin(), edge(direction).end(), [&](Offset offset) {
             return may_cover(to + offset) && is_free(to + offset);
           });
  }

  bool may_step(Cell from, Direction direction) const {
    return may_step(from, direction, [](Cell /*cell*/) { return true; });
  }

 private:
  bool is_in_range(Cell anchor) const { return range_.contains(Cell{} + (anchor - range_corner_)); }

  bool may_cover(Cell cell) const {
    return tray_->size().contains(cell) && mobility_.may_cover((*tray_)[cell]);
  }

  const Grid<Terrain>* tray_;
  const Shape* shape_;
  Mobility mobility_;
  std::shared_ptr<const Shape::Edges> edges_;  // shared by the rule's copies
  Cell range_corner_;
  Size range_ = tray_->size();
};

// Pieces that neither the rules nor the goal can tell apart are of one kind. Swapping two of them
// changes nothing, so a position need only say where each kind lies: Red Donkey has 25,955 such
// positions within reach, where telling its pieces apart would give 15 million.
enum class KindId : std::int32_t {};  // an index into Kinds::rules

// The kind of each piece and of each goal.
struct Kinds {
  // The puzzle must outlive this object.
  explicit Kinds(const Puzzle& puzzle);

  KindId of(PieceId piece) const { return by_piece[index_of(piece)]; }
  const MoveRule& rule_of(PieceId piece) const { return rules[index_of(of(piece))]; }

  std::vector<MoveRule> rules;
  std::vector<KindId> by_piece;
  std::vector<KindId> by_goal;  // a goal may ask for a kind that has no pieces
};

}  // namespace sliding_block
