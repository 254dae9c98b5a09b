#include "support/random_puzzle.h"

#include <algorithm>
#include <utility>

#include "support/naive_search.h"

namespace sliding_block::test {
namespace {

// Some that are their own mirror image, some that are each other's, and two that are hollow.
Shape random_shape(Dice& dice, Pieces pieces) {
  static const std::vector<std::vector<Cell>> odd_shapes{{{0, 0}, {1, 0}, {1, 1}},
                                                         {{0, 1}, {1, 0}, {1, 1}},
                                                         {{0, 0}, {0, 1}, {1, 0}},
                                                         {{0, 0}, {0, 1}, {1, 1}},
                                                         {{0, 1}, {1, 0}, {1, 1}, {1, 2}},
                                                         {{0, 0}, {0, 2}, {1, 0}, {1, 1}, {1, 2}},
                                                         {{0, 0}, {0, 2}},
                                                         {{0, 1}, {1, 0}}};
  if (pieces == Pieces::Tiles || dice.one_in(3)) return Shape(Size{1, 1});
  if (pieces == Pieces::AnyShapes && dice.one_in(3)) {
    return Shape(odd_shapes[dice.between(0, static_cast<int>(odd_shapes.size()) - 1)]);
  }
  return Shape(Size{dice.between(1, 2), dice.between(1, 2)});
}

// Lays the shape on free cells, if a few tries find any.
std::optional<Cell> lay(const Shape& shape, Grid<bool>& taken, Dice& dice) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    const Cell anchor{dice.between(0, taken.size().height - 1),
                      dice.between(0, taken.size().width - 1)};
    bool fits = true;
    shape.for_each_cell_at(
        anchor, [&](Cell cell) { fits = fits && taken.size().contains(cell) && !taken[cell]; });
    if (!fits) continue;
    shape.for_each_cell_at(anchor, [&](Cell cell) { taken[cell] = true; });
    return anchor;
  }
  return std::nullopt;
}

void add_pieces(Puzzle& puzzle, int room, Pieces pieces, Dice& dice) {
  Grid<bool> taken = puzzle.walls;
  for (int attempt = 0; attempt < 30; ++attempt) {
    const Shape shape = random_shape(dice, pieces);
    const std::optional<Cell> anchor =
        shape.area() <= room ? lay(shape, taken, dice) : std::nullopt;
    if (!anchor) continue;
    room -= shape.area();
    const auto id =
        std::find(puzzle.shapes.begin(), puzzle.shapes.end(), shape) - puzzle.shapes.begin();
    if (std::cmp_equal(id, puzzle.shapes.size())) puzzle.shapes.push_back(shape);
    puzzle.pieces.push_back({static_cast<ShapeId>(id), *anchor});
  }
  std::sort(puzzle.pieces.begin(), puzzle.pieces.end(),
            [](const Piece& a, const Piece& b) { return a.anchor < b.anchor; });
  char letter = 'a';
  for (Piece& piece : puzzle.pieces) piece.letter = letter++;
}

// Either where a random walk leaves the pieces, or anywhere at all.
void add_goals(Puzzle& puzzle, Pieces pieces, Dice& dice) {
  Anchors ends = start_of(puzzle);
  for (int step = 0; step < 60; ++step) {
    const std::vector<Move> moves = naive_moves(puzzle, ends, Metric::Path);
    if (!moves.empty())
      ends = after(ends, moves[dice.between(0, static_cast<int>(moves.size()) - 1)]);
  }
  const bool is_reachable = !dice.one_in(pieces == Pieces::Tiles ? 2 : 3);
  const bool is_full = pieces == Pieces::Tiles ? !dice.one_in(3) : dice.one_in(3);
  const bool is_named = pieces == Pieces::Tiles || (pieces == Pieces::AnyShapes && !dice.one_in(3));
  Grid<bool> taken = puzzle.walls;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (!is_full && dice.one_in(pieces == Pieces::Tiles ? 5 : 2)) continue;
    const auto piece = static_cast<PieceId>(i);
    const std::optional<Cell> end =
        is_reachable ? ends[i] : lay(puzzle.shape_of(piece), taken, dice);
    if (!end) continue;
    puzzle.goals.push_back(
        {puzzle.piece(piece).shape, *end, is_named ? std::optional(piece) : std::nullopt});
  }
}

}  // namespace

Puzzle random_puzzle(std::uint32_t seed, Pieces pieces) {
  Dice dice(seed);
  const Size size{dice.between(pieces == Pieces::Tiles ? 1 : 2, 4), dice.between(2, 5)};
  Puzzle puzzle{Grid<bool>(size), {}, {}, {}};
  int walls = pieces == Pieces::Blocks || dice.one_in(2) ? 0 : dice.between(0, size.area() / 6);
  if (pieces == Pieces::Tiles) walls = std::max(walls, size.area() - 8);
  int floor = size.area();
  for (int wall = 0; wall < walls; ++wall)
    floor -= lay(Shape(Size{1, 1}), puzzle.walls, dice) ? 1 : 0;

  const int holes =
      pieces == Pieces::Tiles ? 1 : dice.between(1, dice.one_in(4) ? floor - 1 : floor / 3 + 1);
  add_pieces(puzzle, floor - holes, pieces, dice);
  add_goals(puzzle, pieces, dice);
  return puzzle;
}

Puzzle stretched(const Puzzle& puzzle, Size size) {
  Puzzle larger = puzzle;
  larger.walls = Grid<bool>(size, true);
  for_each_cell(puzzle.size(), [&](Cell cell) { larger.walls[cell] = puzzle.walls[cell]; });
  larger.walls[{size.height - 1, size.width - 1}] = false;
  return larger;
}

std::string ascii_text(const Puzzle& puzzle) {
  const Size size = puzzle.size();
  Grid<char> start(size);
  for_each_cell(size, [&](Cell cell) { start[cell] = puzzle.walls[cell] ? '#' : '_'; });
  Grid<char> goal = start;
  std::vector<Piece> unused = puzzle.pieces;
  for (const Piece& piece : puzzle.pieces) {
    puzzle.shape(piece.shape).for_each_cell_at(piece.anchor, [&](Cell cell) {
      start[cell] = *piece.letter;
    });
  }
  for (const Goal& place : puzzle.goals) {
    const auto piece = std::find_if(unused.begin(), unused.end(), [&](const Piece& other) {
      return place.piece ? other.letter == puzzle.piece(*place.piece).letter
                         : other.shape == place.shape;
    });
    puzzle.shape(place.shape).for_each_cell_at(place.anchor, [&](Cell cell) {
      goal[cell] = *piece->letter;
    });
    unused.erase(piece);
  }
  std::string text = std::to_string(size.width) + ' ' + std::to_string(size.height) + '\n';
  for (const Grid<char>& grid : {start, goal}) {
    for_each_cell(size, [&](Cell cell) { (text += cell.column == 0 ? "\n" : "") += grid[cell]; });
    text += '\n';
  }
  return text;
}

}  // namespace sliding_block::test
