#include "core/formats.h"

#include <sstream>
#include <unordered_map>

namespace sliding_block {
namespace {

// The lines of a file that are not blank.
class Lines {
 public:
  Lines(std::istream& file, std::string name) : file_(file), name_(std::move(name)) {}

  // Reads the next line, which must hold just these values. Returns false at the end of the file.
  bool read(const std::string& expected, auto&... values) {
    for (std::string text; ++number_, std::getline(file_, text);) {
      std::istringstream line(text);
      if ((line >> std::ws).eof()) continue;
      if (!(line >> ... >> values) || !(line >> std::ws).eof()) refuse("expected " + expected);
      return true;
    }
    return false;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw PuzzleError("line " + std::to_string(number_) + " of " + name_ + ": " + cause);
  }

 private:
  std::istream& file_;
  std::string name_;
  int number_ = 0;
};

Grid<std::string_view> read_grid(Lines& lines, Size size) {
  const std::string expected =
      "a row of " + std::to_string(size.width) + " letters, digits, _ and #";
  Grid<std::string_view> grid(size);
  std::string row;
  for_each_cell(size, [&](Cell cell) {
    if (cell.column == 0 && (!lines.read(expected, row) || std::ssize(row) != size.width))
      lines.refuse("expected " + expected);
    const char symbol = row[cell.column];
    if (symbol == '_' || symbol == '.') grid[cell] = Drawing::empty;
    if (symbol == '#' || symbol == '*') grid[cell] = Drawing::wall;
    if (const std::size_t at = short_names.find(symbol); at != std::string_view::npos)
      grid[cell] = short_names.substr(at, 1);
    if (grid[cell].empty()) lines.refuse("expected " + expected);
  });
  return grid;
}

std::vector<Block> read_block_lines(Lines& lines) {
  std::vector<Block> blocks;
  for (Block b; lines.read("height width row column", b.size.height, b.size.width, b.corner.row,
                           b.corner.column);)
    blocks.push_back(b);
  return blocks;
}

}  // namespace

std::vector<Figure> figures_in(const Grid<std::string_view>& grid, const Drawing& drawing) {
  std::vector<Figure> figures;
  std::unordered_map<std::string_view, std::size_t> by_name;
  for_each_cell(grid.size(), [&](Cell cell) {
    if (!Drawing::is_name(grid[cell])) return;
    const auto [known, is_new] = by_name.try_emplace(grid[cell], figures.size());
    if (is_new || drawing.tiles.contains(grid[cell]))
      return figures.push_back({grid[cell], {cell}});
    figures[known->second].cells.push_back(cell);
  });
  return figures;
}

Puzzle puzzle_from(const Drawing& drawing) {
  Puzzle puzzle{Grid<Terrain>(drawing.start.size()), {}, {}, {}};
  for_each_cell(puzzle.size(), [&](Cell cell) {
    const std::string_view wanted = drawing.goal[cell];
    const auto refuse = [&](const std::string& cause, const std::string& remedy) {
      throw DrawingError{cell, cause + " at " + row_and_column(cell) + remedy};
    };
    if (drawing.start[cell] == Drawing::wall) puzzle.tray[cell] = Terrain::Wall;
    if (wanted == Drawing::wall && puzzle.is_floor(cell))
      refuse("the goal has a wall", " and the start has none; write _ where anything may lie");
    if (Drawing::is_name(wanted) && !puzzle.is_floor(cell))
      refuse("goal piece '" + std::string(wanted) + "' lies on the wall",
             "; move it, or remove the wall");
  });

  std::map<Shape, ShapeId> shapes;
  std::unordered_map<std::string_view, PieceId> by_name;
  for (const auto& [name, cells] : figures_in(drawing.start, drawing)) {
    const auto [shape, is_new] = shapes.try_emplace(Shape(cells), ShapeId(shapes.size()));
    if (is_new) puzzle.shapes.push_back(shape->first);
    const auto tile = drawing.tiles.find(name);
    by_name[name] = PieceId(puzzle.pieces.size());
    puzzle.pieces.push_back(
        {shape->second, cells[0], {}, tile != drawing.tiles.end() ? tile->second : ColourId::None});
    puzzle.names.emplace_back(name);
  }

  for (const Figure& figure : figures_in(drawing.goal, drawing)) {
    const auto refuse = [&](const std::string& cause) {
      throw DrawingError{figure.cells[0], "goal piece '" + std::string(figure.name) + "' " + cause};
    };
    const auto known = by_name.find(figure.name);
    if (known == by_name.end())
      refuse("is not in the start grid; capital and small letters differ, and an empty cell is _");
    const Piece& piece = puzzle.piece(known->second);
    if (Shape(figure.cells) != puzzle.shape(piece.shape))
      refuse("has another shape than in the start grid; draw all of it, and do not turn it");
    puzzle.goals.push_back({piece.shape, figure.cells[0], known->second, {}, piece.colour});
    if (piece.colour != ColourId::None) puzzle.goals.back().piece.reset();
  }
  return puzzle;
}

Puzzle read_ascii(std::istream& file) try {
  Lines lines(file, "the puzzle");
  Size size;
  if (!lines.read("width height", size.width, size.height) || !is_tray(size))
    lines.refuse("expected a width and a height from 1 to 1000");
  const Drawing drawing{read_grid(lines, size), read_grid(lines, size)};
  lines.read("nothing after the goal grid");
  if (drawing.start.count(Drawing::empty) == 0 && drawing.start.count("0") > 0)
    throw PuzzleError("no cell is empty; write _ for an empty cell, and not 0");
  return puzzle_from(drawing);
} catch (const DrawingError& error) {
  throw PuzzleError(error.cause);
}

// The shapes are numbered by size, so that their numbers do not depend on the order of the lines.
Puzzle puzzle_from(Size tray, std::span<const Block> pieces, std::span<const Block> goals) {
  Puzzle puzzle{Grid<Terrain>(tray), {}, {}, {}, {}, Metric::Slide};
  std::map<Size, ShapeId> shapes;
  for (const std::span<const Block> blocks : {pieces, goals}) {
    for (const Block& block : blocks) shapes.try_emplace(block.size);
  }
  for (auto& [size, id] : shapes) {
    id = ShapeId(puzzle.shapes.size());
    puzzle.shapes.emplace_back(size);
  }
  puzzle.pieces.reserve(pieces.size());
  puzzle.goals.reserve(goals.size());
  for (const Block& block : pieces) puzzle.pieces.push_back({shapes[block.size], block.corner});
  for (const Block& block : goals) puzzle.goals.push_back({shapes[block.size], block.corner});
  return puzzle;
}

std::string fault_in_words(const Flaw& flaw) {
  if (flaw.fault == Fault::SizeBelowOne) return "has a height or width below 1";
  if (flaw.fault == Fault::OutsideTray) return "reaches outside the tray";
  return "overlaps another at " + row_and_column(flaw.cell);
}

Puzzle read_blocks(std::istream& init, std::istream& goal) {
  Lines init_lines(init, "INIT");
  Lines goal_lines(goal, "GOAL");
  Size tray;
  if (!init_lines.read("height width", tray.height, tray.width) || !is_tray(tray))
    init_lines.refuse("expected a height and a width from 1 to 1000");
  const std::vector<Block> pieces = read_block_lines(init_lines);
  Puzzle puzzle = puzzle_from(tray, pieces, read_block_lines(goal_lines));
  if (const std::optional<Flaw> flaw = find_flaw(puzzle)) {
    throw PuzzleError("block " + std::to_string(flaw->culprit + 1) +
                      (flaw->stage == Stage::Start ? " of INIT " : " of GOAL ") +
                      fault_in_words(*flaw));
  }
  return puzzle;
}

}  // namespace sliding_block
