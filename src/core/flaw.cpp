#include "core/flaw.h"

namespace sliding_block {
namespace {

// The sums have 64 bits, because these numbers come from the input and may overflow an int.
bool lies_inside(Size tray, Cell anchor, const Rectangle& part) {
  const std::int64_t top = std::int64_t{anchor.row} + part.corner.rows;
  const std::int64_t left = std::int64_t{anchor.column} + part.corner.columns;
  return top >= 0 && top + part.size.height <= tray.height &&  //
         left >= 0 && left + part.size.width <= tray.width;
}

// Lays a piece or a goal on the tray. `owners` has the index of the one on each cell, or -1.
std::optional<Flaw> lay(const Puzzle& puzzle, const Goal& placed, Stage stage, std::size_t index,
                        Grid<int>& owners) {
  const Shape& shape = puzzle.shape(placed.shape);
  const Mobility mobility = placed.piece ? puzzle.piece(*placed.piece).mobility : placed.mobility;
  std::optional<Flaw> flaw;
  for (const Cell anchor : placed.places) {
    for (const Rectangle& part : shape.parts()) {
      if (part.size.height < 1 || part.size.width < 1)
        return Flaw{Fault::SizeBelowOne, stage, index};
      if (!lies_inside(puzzle.size(), anchor, part)) return Flaw{Fault::OutsideTray, stage, index};
    }
    shape.for_each_cell_at(anchor, [&](Cell cell) {
      if (!flaw && !mobility.may_cover(puzzle.tray[cell]))
        flaw = {Fault::OnWall, stage, index, cell};
      if (flaw || placed.has_choice()) return;
      if (owners[cell] >= 0) flaw = {Fault::Overlap, stage, index, cell, index_of(owners[cell])};
      owners[cell] = static_cast<int>(index);
    });
  }
  return flaw;
}

}  // namespace

std::optional<Flaw> find_flaw(const Puzzle& puzzle) {
  Grid<int> owners(puzzle.size(), -1);
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    const Piece& piece = puzzle.pieces[i];
    const Goal as_placed{piece.shape, piece.anchor, std::nullopt, piece.mobility};
    if (auto flaw = lay(puzzle, as_placed, Stage::Start, i, owners)) return flaw;
  }
  owners = Grid<int>(puzzle.size(), -1);
  for (std::size_t i = 0; i < puzzle.goals.size(); ++i) {
    if (auto flaw = lay(puzzle, puzzle.goals[i], Stage::Goal, i, owners)) return flaw;
  }
  return std::nullopt;
}

}  // namespace sliding_block
