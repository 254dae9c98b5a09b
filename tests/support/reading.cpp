#include "support/reading.h"

#include "puzzle/goal_places.h"
#include "puzzle/names.h"

namespace sliding_block::test {
namespace {

std::string cell_text(Cell cell) {
  return std::to_string(cell.row) + ',' + std::to_string(cell.column);
}

std::string cells_of(const Shape& shape, Cell anchor) {
  std::string text;
  for (const Offset offset : shape.cells()) text += '+' + cell_text(anchor + offset);
  return text.substr(1);
}

std::string marks_of(Mobility mobility) {
  return std::string(mobility.vertical ? "" : "h") + (mobility.horizontal ? "" : "v") +
         (mobility.passes_gates ? "=" : "");
}

}  // namespace

std::string summary(const Puzzle& puzzle) {
  const Size size = puzzle.size();
  std::string text = std::to_string(size.height) + 'x' + std::to_string(size.width);
  for_each_cell(size, [&](Cell cell) {
    if (!puzzle.is_floor(cell)) text += " #" + cell_text(cell);
    if (puzzle.is_gate(cell)) text += " =" + cell_text(cell);
  });
  text += " |";
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    const Piece& piece = puzzle.pieces[i];
    text += ' ' + (puzzle.names.empty() ? "" : puzzle.names[i] + ':');
    text += cells_of(puzzle.shape(piece.shape), piece.anchor) + marks_of(piece.mobility);
  }
  text += " |";
  for (const Goal& goal : goals_in_lanes(puzzle)) {
    text += ' ';
    if (const auto name = GoalNames(puzzle).of(goal)) text += *name + ':';
    text += cells_of(puzzle.shape(goal.shape), goal.places.front());
  }
  return text;
}

}  // namespace sliding_block::test
