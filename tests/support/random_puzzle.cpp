#include "support/random_puzzle.h"

#include <algorithm>
#include <utility>

#include "core/move_rule.h"
#include "naive/naive_search.h"

namespace sliding_block::test {

Shape random_shape(Random& random, Pieces pieces) {
  static const std::vector<std::vector<Cell>> odd_shapes{{{0, 0}, {1, 0}, {1, 1}},
                                                         {{0, 1}, {1, 0}, {1, 1}},
                                                         {{0, 0}, {0, 1}, {1, 0}},
                                                         {{0, 0}, {0, 1}, {1, 1}},
                                                         {{0, 1}, {1, 0}, {1, 1}, {1, 2}},
                                                         {{0, 0}, {0, 2}, {1, 0}, {1, 1}, {1, 2}},
                                                         {{0, 0}, {0, 2}},
                                                         {{0, 1}, {1, 0}}};
  if (pieces == Pieces::Tiles || random.one_in(3)) return Shape(Size{1, 1});
  if (pieces != Pieces::Blocks && random.one_in(3)) {
    return Shape(odd_shapes[random.between(0, static_cast<int>(odd_shapes.size()) - 1)]);
  }
  return Shape(Size{random.between(1, 2), random.between(1, 2)});
}

std::optional<Cell> lay(const Shape& shape, Grid<bool>& taken, Random& random) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    const Cell anchor{random.between(0, taken.size().height - 1),
                      random.between(0, taken.size().width - 1)};
    bool fits = true;
    shape.for_each_cell_at(
        anchor, [&](Cell cell) { fits = fits && taken.size().contains(cell) && !taken[cell]; });
    if (!fits) continue;
    shape.for_each_cell_at(anchor, [&](Cell cell) { taken[cell] = true; });
    return anchor;
  }
  return std::nullopt;
}

Grid<bool> off_floor(const Puzzle& puzzle) {
  Grid<bool> cells(puzzle.size());
  for_each_cell(puzzle.size(),
                [&](Cell cell) { cells[cell] = puzzle.tray[cell] != Terrain::Floor; });
  return cells;
}

ShapeId id_of(const Shape& shape, Puzzle& puzzle) {
  const auto id =
      std::find(puzzle.shapes.begin(), puzzle.shapes.end(), shape) - puzzle.shapes.begin();
  if (std::cmp_equal(id, puzzle.shapes.size())) puzzle.shapes.push_back(shape);
  return static_cast<ShapeId>(id);
}

namespace {

void add_name(Puzzle& puzzle) {
  puzzle.names.emplace_back(1, static_cast<char>('a' + puzzle.names.size()));
}

Mobility random_mobility(Random& random) {
  return {!random.one_in(5), !random.one_in(5), random.one_in(2)};
}

Anchors after_random_walk(const Puzzle& puzzle, Random& random) {
  Anchors ends = start_of(puzzle);
  for (int step = 0; step < 60; ++step) {
    const std::vector<Move> moves = naive_moves(puzzle, ends, Metric::Path);
    if (!moves.empty())
      ends = after(ends, moves[random.between(0, static_cast<int>(moves.size()) - 1)]);
  }
  return ends;
}

void add_pieces(Puzzle& puzzle, int room, Pieces pieces, Random& random) {
  Grid<bool> taken = off_floor(puzzle);
  for (int attempt = 0; attempt < 30; ++attempt) {
    const Shape shape = random_shape(random, pieces);
    const std::optional<Cell> anchor =
        shape.area() <= room ? lay(shape, taken, random) : std::nullopt;
    if (!anchor) continue;
    room -= shape.area();
    puzzle.pieces.push_back({id_of(shape, puzzle), *anchor});
    if (pieces == Pieces::WithRules) puzzle.pieces.back().mobility = random_mobility(random);
  }
  std::sort(puzzle.pieces.begin(), puzzle.pieces.end(),
            [](const Piece& a, const Piece& b) { return a.anchor < b.anchor; });
  while (puzzle.names.size() < puzzle.pieces.size()) add_name(puzzle);
}

ColourId random_colour(Random& random) { return static_cast<ColourId>(random.between(0, 2)); }

// The piece and the latest goal, which is its own.
void colour_if_tile(Puzzle& puzzle, PieceId piece, ColourId colour) {
  if (colour == ColourId::None || puzzle.shape_of(piece).area() > 1) return;
  puzzle.pieces[index_of(piece)].colour = puzzle.goals.back().colour = colour;
  puzzle.goals.back().piece.reset();
}

// Either where a random walk leaves the pieces, or anywhere at all.
void add_goals(Puzzle& puzzle, Pieces pieces, Random& random) {
  const Anchors ends = after_random_walk(puzzle, random);
  const bool is_reachable = !random.one_in(pieces == Pieces::Tiles ? 2 : 3);
  const bool is_full = pieces == Pieces::Tiles ? !random.one_in(3) : random.one_in(3);
  const bool is_named = pieces == Pieces::Tiles || (pieces != Pieces::Blocks && !random.one_in(3));
  Grid<bool> taken = off_floor(puzzle);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (!is_full && random.one_in(pieces == Pieces::Tiles ? 5 : 2)) continue;
    const auto piece = static_cast<PieceId>(i);
    const std::optional<Cell> end =
        is_reachable ? ends[i] : lay(puzzle.shape_of(piece), taken, random);
    if (!end) continue;
    puzzle.goals.push_back({puzzle.piece(piece).shape, *end,
                            is_named ? std::optional(piece) : std::nullopt,
                            puzzle.piece(piece).mobility});
    if (pieces == Pieces::WithRules) colour_if_tile(puzzle, piece, random_colour(random));
  }
}

// One of four maps that are their own inverse. The last needs a square.
Cell mirrored(Cell cell, int mirror, Size size) {
  if (mirror == 3) return {cell.column, cell.row};
  return {mirror == 0 ? cell.row : size.height - 1 - cell.row,
          mirror == 1 ? cell.column : size.width - 1 - cell.column};
}

// Lays a piece and its mirror image, unless they would overlap. They may be one piece.
void add_mirrored_pair(Puzzle& puzzle, int mirror, Grid<bool>& taken, Random& random) {
  const Shape shape = random_shape(random, Pieces::AnyShapes);
  Grid<bool> with_pair = taken;
  const std::optional<Cell> anchor = lay(shape, with_pair, random);
  if (!anchor) return;
  std::vector<Cell> image;
  shape.for_each_cell_at(
      *anchor, [&](Cell cell) { image.push_back(mirrored(cell, mirror, puzzle.size())); });
  std::sort(image.begin(), image.end());
  const bool is_one = image.front() == *anchor && Shape(image) == shape;
  if (!is_one &&
      std::any_of(image.begin(), image.end(), [&](Cell cell) { return bool{with_pair[cell]}; }))
    return;

  for (const Cell cell : image) with_pair[cell] = true;
  taken = with_pair;
  const Mobility mobility = random.one_in(4) && !is_one ? random_mobility(random) : Mobility{};
  const bool has_goals = puzzle.goals.empty() || random.one_in(2);
  const auto add = [&](const Shape& its_shape, Cell at, Mobility its_mobility) {
    const auto id = static_cast<PieceId>(puzzle.pieces.size());
    puzzle.pieces.push_back({id_of(its_shape, puzzle), at, its_mobility});
    add_name(puzzle);
    if (!has_goals) return;
    puzzle.goals.push_back({puzzle.pieces.back().shape, at, id, its_mobility});
    colour_if_tile(puzzle, id, random_colour(random));
  };
  add(shape, *anchor, mobility);
  if (!is_one) add(Shape(image), image.front(), mirror == 3 ? mobility.transposed() : mobility);
}

// Built solved, and then shuffled by a walk or by swapping two pieces of one shape.
Puzzle symmetric_puzzle(Random& random) {
  const int mirror = random.between(0, 3);
  const int height = random.between(3, 4);
  const Size size{height, mirror == 3 ? height : random.between(2, 4)};
  Puzzle puzzle{Grid<Terrain>(size), {}, {}, {}};
  for (int count = random.between(0, 2); count > 0; --count) {
    const Cell cell{random.between(0, size.height - 1), random.between(0, size.width - 1)};
    puzzle.tray[cell] = puzzle.tray[mirrored(cell, mirror, size)] =
        random.one_in(4) ? Terrain::Gate : Terrain::Wall;
  }
  Grid<bool> taken = off_floor(puzzle);
  for (int pairs = random.between(2, 4); pairs > 0; --pairs)
    add_mirrored_pair(puzzle, mirror, taken, random);
  if (random.one_in(4)) {
    for (Goal& goal : puzzle.goals) goal.piece.reset();
  }
  const Anchors anchors = after_random_walk(puzzle, random);
  for (std::size_t i = 0; i < anchors.size(); ++i) puzzle.pieces[i].anchor = anchors[i];
  for (std::size_t i = 1; i < anchors.size(); ++i) {
    Piece& a = puzzle.pieces[i - 1];
    Piece& b = puzzle.pieces[i];
    if (a.shape == b.shape && a.mobility.passes_gates == b.mobility.passes_gates &&
        random.one_in(2))
      std::swap(a.anchor, b.anchor);
  }
  return puzzle;
}

}  // namespace

Puzzle random_puzzle(std::uint32_t seed, Pieces pieces) {
  Random random(seed);
  if (pieces == Pieces::Symmetric) return symmetric_puzzle(random);
  const Size size{random.between(pieces == Pieces::Tiles ? 1 : 2, 4), random.between(2, 5)};
  Puzzle puzzle{Grid<Terrain>(size), {}, {}, {}};
  int walls = pieces == Pieces::Blocks || random.one_in(2) ? 0 : random.between(0, size.area() / 6);
  if (pieces == Pieces::Tiles) walls = std::max(walls, size.area() - 8);
  const int gates = pieces == Pieces::WithRules ? random.between(0, 2) : 0;
  int floor = size.area();
  Grid<bool> taken(size);
  for (int i = 0; i < walls + gates; ++i) {
    const std::optional<Cell> cell = lay(Shape(Size{1, 1}), taken, random);
    if (cell) puzzle.tray[*cell] = i < walls ? Terrain::Wall : Terrain::Gate;
    floor -= cell ? 1 : 0;
  }

  const int holes =
      pieces == Pieces::Tiles
          ? 1
          : random.between(1, random.one_in(4) ? std::max(floor - 1, 1) : floor / 3 + 1);
  add_pieces(puzzle, floor - holes, pieces, random);
  add_goals(puzzle, pieces, random);
  return puzzle;
}

void offer_choices(Puzzle& puzzle, Random& random) {
  bool is_first = true;
  for (Goal& goal : puzzle.goals) {
    if (!goal.piece || !(std::exchange(is_first, false) || random.one_in(3))) continue;
    const MoveRule rule(puzzle, goal.shape, puzzle.piece(*goal.piece).mobility);
    const Cell old = goal.places.front();
    const auto [corner, size] = rule.shape().bounds();
    const int mirrored = puzzle.size().width - size.width - old.column - 2 * corner.columns;
    const int variant = random.between(1, 5);
    std::vector<Cell> places(goal.places.begin(), goal.places.end());
    for_each_cell(puzzle.size(), [&](Cell anchor) {
      const bool is_offered = variant == 1   ? anchor.row == old.row
                              : variant == 2 ? anchor.column == old.column
                              : variant == 3 ? anchor == Cell{old.row, mirrored}
                                             : random.one_in(6);
      if (is_offered && rule.may_stand(anchor) && anchor != puzzle.piece(*goal.piece).anchor)
        places.push_back(anchor);
    });
    // Two pieces of one shape may each take the other's place. If only one may, that place is
    // useless.
    Goal& other = puzzle.goals[random.between(0, static_cast<int>(puzzle.goals.size()) - 1)];
    if (&other != &goal && other.piece && other.shape == goal.shape) {
      places.push_back(other.places.front());
      std::vector<Cell> others(other.places.begin(), other.places.end());
      if (!random.one_in(4)) others.push_back(old);
      other.places = Places(others);
    }
    // Now and then the old place goes, and the goals may then exclude each other.
    if (places.size() > 2 && random.one_in(12)) places.erase(places.begin());
    goal.places = Places(places);
  }
}

Puzzle walled_in(const Puzzle& puzzle, Size size, Offset shift, std::span<const Cell> islands) {
  Puzzle larger = puzzle;
  larger.tray = Grid<Terrain>(size, Terrain::Wall);
  for_each_cell(puzzle.size(), [&](Cell cell) { larger.tray[cell + shift] = puzzle.tray[cell]; });
  for (Piece& piece : larger.pieces) piece.anchor = piece.anchor + shift;
  for (Goal& goal : larger.goals) {
    std::vector<Cell> places;
    for (const Cell place : goal.places) places.push_back(place + shift);
    goal.places = Places(places);
  }
  for (const Cell cell : islands) larger.tray[cell] = Terrain::Floor;
  return larger;
}

Puzzle stretched(const Puzzle& puzzle, Size size) {
  return walled_in(puzzle, size, {}, std::array{Cell{size.height - 1, size.width - 1}});
}

Puzzle centred(const Puzzle& puzzle, int margin) {
  const Size size{puzzle.size().height + 2 * margin, puzzle.size().width + 2 * margin};
  const Cell last{size.height - 1, size.width - 1};
  const std::array corners{Cell{}, Cell{0, last.column}, Cell{last.row, 0}, last};
  return walled_in(puzzle, size, {margin, margin}, corners);
}

std::string ascii_text(const Puzzle& puzzle) {
  const Size size = puzzle.size();
  Grid<char> start(size);
  for_each_cell(size, [&](Cell cell) { start[cell] = "_=#"[index_of(puzzle.tray[cell])]; });
  Grid<char> goal = start;
  const auto draw = [&](Grid<char>& grid, const auto& placed, std::size_t piece) {
    puzzle.shape(placed.shape).for_each_cell_at(first_anchor(placed), [&](Cell cell) {
      grid[cell] = puzzle.names[piece].front();
    });
  };
  std::vector<std::size_t> unused;
  for (const Piece& piece : puzzle.pieces) {
    unused.push_back(unused.size());
    draw(start, piece, unused.back());
  }
  for (const Goal& place : puzzle.goals) {
    const auto piece = std::find_if(unused.begin(), unused.end(), [&](std::size_t other) {
      return place.piece ? other == index_of(*place.piece)
                         : likeness_of(puzzle.pieces[other]) == likeness_of(place);
    });
    draw(goal, place, *piece);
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
