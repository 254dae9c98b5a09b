// All cells with one letter are one piece, and the same letter in the goal grid says where it goes.
#include "input/ascii_format.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "input/ascii_grids.h"
#include "puzzle/flaw.h"
#include "puzzle/wording.h"

namespace sliding_block {
namespace {

// The cells of one letter, in reading order.
struct Figure {
  char letter{};
  std::vector<Cell> cells{};

  Cell anchor() const { return cells.front(); }
  std::string name() const { return "piece " + quote({&letter, 1}); }
};

// In the reading order of their anchors.
std::vector<Figure> figures_in(const Grid<char>& symbols) {
  std::vector<Figure> figures;
  std::array<std::size_t, 128> ordinals{};  // by letter; 0 until it is seen
  for_each_cell(symbols.size(), [&](Cell cell) {
    const char letter = symbols[cell];
    if (!is_piece_symbol(letter)) return;
    std::size_t& ordinal = ordinals[static_cast<unsigned char>(letter)];
    if (ordinal == 0) {
      figures.push_back({letter});
      ordinal = figures.size();
    }
    figures[ordinal - 1].cells.push_back(cell);
  });
  return figures;
}

// Wipes out what is joined to the anchor, and returns the first of the figure's cells that is left.
std::optional<Cell> detached_cell(const Figure& figure, Grid<char>& symbols) {
  std::vector<Cell> pending{figure.anchor()};
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    if (!symbols.size().contains(cell) || symbols[cell] != figure.letter) continue;
    symbols[cell] = '_';
    for (const Direction direction : all_directions) pending.push_back(cell + direction);
  }
  const auto left = std::find_if(figure.cells.begin(), figure.cells.end(),
                                 [&](Cell cell) { return symbols[cell] == figure.letter; });
  return left == figure.cells.end() ? std::nullopt : std::optional(*left);
}

class Builder {
 public:
  Builder(std::string_view file, AsciiGrids grids)
      : file_(file), start_(std::move(grids.start)), goal_(std::move(grids.goal)) {}

  LoadedPuzzle build(const ReadOptions& options) && {
    add_walls();
    for (const Figure& figure : figures_in(start_.symbols)) add_piece(figure);
    const std::vector<Figure> goals = figures_in(goal_.symbols);
    for (const Figure& figure : goals) add_goal(figure, options.interchangeable);

    // A picture cannot show any other flaw.
    if (const std::optional<Flaw> flaw = find_flaw(puzzle_)) {
      refuse_goal(flaw->cell, "goal " + goals[flaw->culprit].name() + " lies on the wall at " +
                                  row_and_column(flaw->cell) + "; move it, or remove the wall");
    }
    if (goals.empty()) {
      notes_.push_back(
          located(file_, goal_.lines.front(), "the goal is empty, so the start meets it"));
    }
    return {std::move(puzzle_), Format::Ascii, std::move(notes_)};
  }

 private:
  void add_walls() {
    puzzle_.tray = Grid<Terrain>(start_.symbols.size());
    for_each_cell(puzzle_.size(), [&](Cell cell) {
      if (is_wall_symbol(start_.symbols[cell])) {
        puzzle_.tray[cell] = Terrain::Wall;
      } else if (is_wall_symbol(goal_.symbols[cell])) {
        refuse_goal(cell, "the goal has a wall at " + row_and_column(cell) +
                              " and the start has none; write _ where anything may lie");
      }
    });
  }

  void add_piece(const Figure& figure) {
    std::vector<Shape>& shapes = puzzle_.shapes;
    Shape shape(figure.cells);
    if (!shape.is_rectangle()) note_if_detached(figure);
    const auto id = std::find(shapes.begin(), shapes.end(), shape) - shapes.begin();
    if (id == std::ssize(shapes)) shapes.push_back(std::move(shape));
    puzzle_.pieces.push_back({static_cast<ShapeId>(id), figure.anchor(), figure.letter});
  }

  void note_if_detached(const Figure& figure) {
    if (const std::optional<Cell> cell = detached_cell(figure, start_.symbols)) {
      notes_.push_back(located(file_, start_.lines[cell->row],
                               "the cells of " + figure.name() +
                                   " do not all touch, but they move together; if they are "
                                   "separate pieces, give each its own letter"));
    }
  }

  void add_goal(const Figure& figure, bool interchangeable) {
    const std::vector<Piece>& pieces = puzzle_.pieces;
    const auto piece = std::find_if(pieces.begin(), pieces.end(),
                                    [&](const Piece& p) { return p.letter == figure.letter; });
    if (piece == pieces.end()) {
      refuse_goal(figure.anchor(), "goal " + figure.name() +
                                       " is not in the start grid; capital and small letters "
                                       "differ, and an empty cell is _");
    }
    if (Shape(figure.cells) != puzzle_.shape(piece->shape)) {
      refuse_goal(figure.anchor(), "goal " + figure.name() + " has another shape than on line " +
                                       to_string(start_.lines[piece->anchor.row]) +
                                       "; draw all of it, and do not turn it");
    }
    Goal goal{piece->shape, figure.anchor()};
    if (!interchangeable) goal.piece = static_cast<PieceId>(piece - pieces.begin());
    puzzle_.goals.push_back(goal);
  }

  [[noreturn]] void refuse_goal(Cell cell, const std::string& cause) const {
    throw InputError(file_, goal_.lines[cell.row], cause);
  }

  std::string_view file_;
  AsciiGrid start_;
  AsciiGrid goal_;
  Puzzle puzzle_;
  std::vector<std::string> notes_;
};

}  // namespace

LoadedPuzzle parse_ascii(LineReader lines, const ReadOptions& options) {
  return Builder(lines.name(), read_grids(lines)).build(options);
}

}  // namespace sliding_block
