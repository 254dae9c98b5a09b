// The plain rules: where the pieces are, and which steps they may take. Written to be obviously
// right rather than fast; the tester and the check of every printed solution rest on it.
#pragma once

#include <optional>
#include <vector>

#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

class Position {
 public:
  // The start of a puzzle that has no flaw. The puzzle must outlive the position.
  explicit Position(const Puzzle& puzzle);

  const Puzzle& puzzle() const { return *puzzle_; }
  Cell anchor_of(PieceId piece) const { return anchors_[index_of(piece)]; }

  // Both accept any cell, also one outside the tray.
  std::optional<PieceId> piece_on(Cell cell) const;
  std::optional<PieceId> piece_anchored_at(Cell cell) const;

  // The cells of the piece that lead a step in this direction.
  const std::vector<Offset>& edge_of(PieceId piece, Direction direction) const {
    return edges_[index_of(puzzle_->piece(piece).shape)][index_of(direction)];
  }

  // Whether the piece, if it stood at `from` with all others where they are, could take this step.
  // The piece must fit at `from`.
  bool can_step(PieceId piece, Cell from, Direction direction) const;

  // The shortest route by which the piece reaches `to` in one move, ties going up, left, right,
  // down. Nothing if there is none, or if it is there already.
  std::optional<Route> route(PieceId piece, Cell to, Metric metric) const;

  // Lifts the piece and puts it down at `to`, where it must fit.
  void place(PieceId piece, Cell to);

  bool is_met(const Goal& goal) const;
  bool is_solved() const;

 private:
  static constexpr PieceId nobody{-1};

  std::optional<Route> straight_route(PieceId piece, Cell to) const;
  std::optional<Route> winding_route(PieceId piece, Cell to) const;
  void paint(PieceId piece, PieceId owner);

  const Puzzle* puzzle_;
  std::vector<Cell> anchors_;
  Grid<PieceId> owners_;
  std::vector<Shape::Edges> edges_;  // by shape
};

}  // namespace sliding_block
