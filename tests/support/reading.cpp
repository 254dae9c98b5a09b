#include "support/reading.h"

namespace sliding_block::test {
namespace {

std::string text_of(Cell cell) {
  return std::to_string(cell.row) + ',' + std::to_string(cell.column);
}

std::string cells_of(const Shape& shape, Cell anchor) {
  std::string text;
  for (const Offset offset : shape.cells()) text += '+' + text_of(anchor + offset);
  return text.substr(1);
}

}  // namespace

std::string summary(const Puzzle& puzzle) {
  const Size size = puzzle.size();
  std::string text = std::to_string(size.height) + 'x' + std::to_string(size.width);
  for_each_cell(size, [&](Cell cell) {
    if (!puzzle.is_floor(cell)) text += " #" + text_of(cell);
  });
  text += " |";
  for (const Piece& piece : puzzle.pieces) {
    text += ' ';
    if (piece.letter) text += {*piece.letter, ':'};
    text += cells_of(puzzle.shape(piece.shape), piece.anchor);
  }
  text += " |";
  for (const Goal& goal : puzzle.goals) {
    text += ' ';
    if (goal.piece) text += {puzzle.piece(*goal.piece).letter.value(), ':'};
    text += cells_of(puzzle.shape(goal.shape), goal.anchor);
  }
  return text;
}

}  // namespace sliding_block::test
