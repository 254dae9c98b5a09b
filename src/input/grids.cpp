// Says what the cells of a file's grids mean, and supplies what their form leaves unsaid.
#include "input/forms.h"
#include "input/rush_hour.h"
#include "input/title.h"
#include "puzzle/components.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

constexpr Size klotski_tray{5, 4};
constexpr Size klotski_square{2, 2};
constexpr Cell klotski_exit{3, 1};

// Fills a grid from its rows, or from one row that holds all its cells. Returns where each row
// stands.
std::vector<Row> draw(Rows rows, Grid<std::string_view>& grid, std::vector<Cell>& gates) {
  std::vector<Row> places;
  Cell cell;
  for (const Row& row : rows) {
    for (const std::string_view typed :
         row.cells(grid.size().area() / static_cast<int>(rows.size()))) {
      if (cell.column == 0) places.push_back(row);
      const std::optional<Terrain> terrain = terrain_in(typed);
      grid[cell] = !terrain ? typed : terrain == Terrain::Wall ? Drawing::wall : Drawing::empty;
      if (terrain == Terrain::Gate) gates.push_back(cell);
      if (++cell.column == grid.size().width) cell = {cell.row + 1, 0};
    }
  }
  return places;
}

void take_zero_as_empty(Sketch& sketch) {
  if (sketch.has(Drawing::empty)) return;
  const char* const zero = sketch.has("0") ? "0" : sketch.has("00") ? "00" : "-1";
  if (sketch.replace(zero, Drawing::empty))
    sketch.note(std::string("no cell is empty, so ") + zero + " is taken as empty");
  sketch.replace("00", Drawing::empty);
}

// Gives a Klotski its goal, and returns false if the sketch is none.
bool translate_klotski(Sketch& sketch) {
  bool is_klotski = sketch.drawing.start.size() == klotski_tray && !sketch.has(Drawing::wall) &&
                    sketch.gates.empty();
  std::optional<Figure> square;
  for (const Figure& piece : is_klotski ? sketch.pieces() : std::vector<Figure>()) {
    const Shape shape(piece.cells);
    const bool is_square = !square && shape == Shape(klotski_square);
    if (is_square) square = piece;
    is_klotski = is_klotski && shape.is_rectangle() && (is_square || piece.cells.size() <= 2);
  }
  if (!is_klotski || !square) return false;
  sketch.draw_goal(*square, klotski_exit - square->cells.front());
  sketch.note("read as a Klotski: " + quote(square->name) +
              " must reach the middle of the bottom edge");
  return true;
}

// Toronto's course draws a piece by its shape. This gives each one the name that `name_for` returns
// for its size, which is empty if there is none left.
void name_toronto_pieces(Grid<std::string_view>& grid, Rows rows, const auto& name_for) {
  constexpr std::array<std::pair<Size, std::string_view>, 4> figures{
      {{{2, 2}, "1111"}, {{1, 1}, "2"}, {{1, 2}, "<>"}, {{2, 1}, "^v"}}};
  Grid<std::string_view> typed = grid;
  for_each_cell(grid.size(), [&](Cell anchor) {
    if (!Drawing::is_name(typed[anchor])) return;
    const auto figure = std::find_if(figures.begin(), figures.end(), [&](const auto& one) {
      std::string cells;
      Shape(one.first).for_each_cell_at(
          anchor, [&](Cell cell) { cells += typed.size().contains(cell) ? typed[cell] : ""; });
      return cells == one.second;
    });
    const std::string_view name = figure == figures.end() ? "" : name_for(figure->first);
    if (name.empty()) {
      throw rows[anchor.row].error(quote(typed[anchor]) + " at " + row_and_column(anchor) +
                                   (figure == figures.end()
                                        ? " is no piece; draw 1 four times for a 2x2, 2 for a "
                                          "single cell, and <> or ^ above v for a domino"
                                        : " is one more piece of its shape than the start has"));
    }
    Shape(figure->first).for_each_cell_at(anchor, [&](Cell cell) {
      typed[cell] = Drawing::empty;
      grid[cell] = name;
    });
  });
}

// The pieces of the start are named in reading order, a to z and then by number. Each place in the
// goal gets the name of some piece of its shape.
void translate_toronto(Sketch& sketch) {
  std::multimap<Size, std::string_view> unused;
  name_toronto_pieces(sketch.drawing.start, sketch.start_rows, [&](Size size) {
    const std::size_t rank = unused.size();
    sketch.own_text.push_back(rank <= 'z' - 'a' ? std::string(1, char('a' + rank))
                                                : std::to_string(rank + 1));
    return unused.emplace(size, sketch.own_text.back())->second;
  });
  sketch.note(
      "read as a file of Toronto's CSC384: pieces of one shape are alike, and are named in reading "
      "order");
  if (sketch.goal_rows.empty()) return;
  sketch.add_rule(RuleKind::Interchangeable);
  name_toronto_pieces(sketch.drawing.goal, sketch.goal_rows, [&](Size size) {
    return unused.contains(size) ? unused.extract(unused.lower_bound(size)).mapped() : "";
  });
}

// Piece 2 must cover every gate, which a goal line can say. Some cell of it must lie on the first
// gate, and that leaves few anchors to try.
void translate_drexel(Sketch& sketch) {
  const Grid<std::string_view>& start = sketch.drawing.start;
  std::vector<Cell> master;
  for_each_cell(start.size(), [&](Cell cell) {
    if (start[cell] == "-1") sketch.gates.push_back(cell);
    if (start[cell] == "2") master.push_back(cell);
  });
  for (const char* name : {"0", "-1"}) sketch.replace(name, Drawing::empty);
  sketch.replace("1", Drawing::wall);
  const Row& first = sketch.start_rows.front();
  if (master.empty() || std::ssize(master) > longest_side)
    throw first.error("the gates, -1, need a piece 2 of at most " + counted(longest_side, "cell") +
                      " to cover them");
  const bool has_own_goal = has_rule(sketch.rules, RuleKind::Goal);
  sketch.note(std::string("read as a file of Drexel's CS 380: 0 is empty, 1 a wall and -1 a gate") +
              (has_own_goal ? "" : ", and piece 2 must cover every gate"));
  if (has_own_goal) return;
  std::string& line = sketch.own_text.emplace_back();
  for (const Cell cell : master) {
    const Offset shift = sketch.gates.front() - cell;
    const auto is_covered = [&](Cell gate) {
      return std::binary_search(master.begin(), master.end(), gate - shift);
    };
    const auto fits = [&](Cell at) {
      return start.size().contains(at + shift) && start[at + shift] != Drawing::wall;
    };
    if (!is_true_of_all(sketch.gates, is_covered) || !is_true_of_all(master, fits)) continue;
    const auto [row, column] = master.front() + shift;
    line += (line.empty() ? "2 " : " or ") + std::to_string(row) + ' ' + std::to_string(column);
  }
  if (line.empty()) throw first.error("piece 2 does not fit over all the cells that hold -1");
  sketch.rules.push_back({RuleKind::Goal, first, fields_in(line)});
}

// Says what to do about names whose cells do not all touch, or nothing if there are none.
std::string advice_on_shared_names(const std::vector<Figure>& pieces, bool may_be_klotski) {
  std::string tiles;
  for (const Figure& piece : pieces) {
    const std::size_t parts = components_of(piece.cells).size();
    if (parts > 1 && parts < piece.cells.size())
      return "if " + quote(piece.name) +
             " stands for several pieces, each piece needs a name of its own; ";
    if (parts > 1) tiles += ' ' + std::string(piece.name);
  }
  if (tiles.empty()) return "";
  return "if each cell of " + quote(tiles.substr(1)) + " is a piece, add " +
         (may_be_klotski ? "just " : "") + quote("tiles:" + tiles) + "; ";
}

// Explains why a single grid is no puzzle, in the terms of the form that it is most like.
InputError missing_goal(const Sketch& sketch, const Layout& layout,
                        const std::string& why_no_board) {
  const std::vector<Figure> pieces = sketch.pieces();
  const Row& first = sketch.start_rows.front();
  if (pieces.empty()) return first.error("the grid that begins here has no piece");
  const auto is_smaller = [](const Figure& a, const Figure& b) {
    return a.cells.size() < b.cells.size();
  };
  const auto is_car = [](const Figure& piece) { return Shape(piece.cells).is_straight(); };
  const bool is_board =
      pieces.size() > 1 && layout.size != klotski_tray &&
      !has_rule(sketch.rules, RuleKind::Freely) &&
      4 * std::count_if(pieces.begin(), pieces.end(), is_car) >= 3 * std::ssize(pieces);
  const std::string if_title = layout.header || !is_prose(first)
                                   ? ""
                                   : "if " + first.quoted() + " is a title, begin it with //; ";
  const std::string name(std::max_element(pieces.begin(), pieces.end(), is_smaller)->name);
  return first.error(
      (is_board ? "in this Rush Hour board, " + why_no_board + "; " + if_title + "correct that, or "
                : "the goal is missing for the " + width_and_height(layout.size, 'x') +
                      " grid that begins here; " + if_title +
                      advice_on_shared_names(pieces, layout.size == klotski_tray)) +
      "add a goal grid below it, or a line with a piece and its place, such as " +
      quote("goal: " + name + (is_board ? " right" : " bottom")));
}

// A name alone above a single grid may be meant to choose the piece that must get out.
void check_title_names_no_piece(const Sketch& sketch, Rows title) {
  for (const Row& row : title) {
    if (!Drawing::is_name(row.text()) || !sketch.has(row.text()) ||
        sketch.drawing.goal.count(row.text()) > 0)
      continue;
    throw row.error(
        row.quoted() +
        " is the name of a piece; if that piece must get out, remove the line and add " +
        quote("goal: " + std::string(row.text()) + " right") +
        " below the grid, and if it is a title, begin it with //");
  }
}

// A file that has one grid is a Rush Hour board, or has a goal line, or is a Klotski.
void supply_goal(Sketch& sketch, const Layout& layout, bool needs_goal) {
  const std::optional<std::string> why_no_board = translate_rush_hour(sketch, layout);
  if (why_no_board && layout.exit)
    throw layout.exit->row.error("in this Rush Hour board, " + *why_no_board);
  take_zero_as_empty(sketch);
  if (has_rule(sketch.rules, RuleKind::Goal)) return;
  if (!why_no_board || translate_klotski(sketch))
    return check_title_names_no_piece(sketch, layout.title);
  if (!needs_goal) return;
  if (!sketch.has("-")) sketch.check_names();
  throw missing_goal(sketch, layout, *why_no_board);
}

void note_layout(Sketch& sketch, const Layout& layout) {
  if (has_any(layout.start, ".") && has_any(layout.start, "_"))
    sketch.note(
        ". and _ are both read as empty; if one of them is a tile, give it a letter and the rule "
        "'tiles:'");
  if (layout.car_count)
    sketch.notes.push_back(layout.car_count->located("the number of cars is not checked"));
  if (const Row& first = layout.start.front();
      !layout.header && is_prose(first) && !is_prose(layout.start.back()))
    sketch.note(first.quoted() + " is taken as a row; if it is a title, begin it with //");
  if (layout.has_goal_first) sketch.note("the start begins here, as the captions say");
  if (!layout.header && sketch.format == Format::Ascii)
    sketch.note("the start begins here; with no header, its size is taken as " +
                quote(width_and_height(layout.size)));
}

}  // namespace

bool is_of_drexel(const Layout& layout) {
  if (!layout.header || !layout.goal.empty()) return false;
  const auto [height, width] = layout.size;
  int walls_less_others = 0;
  bool has_gate = false;
  for (int row = 0; row < height; ++row) {
    const std::vector<std::string_view> cells = layout.start[row].cells(width);
    for (int column = 0; column < width; ++column) {
      has_gate = has_gate || cells[column] == "-1";
      if (row == 0 || row == height - 1 || column == 0 || column == width - 1)
        walls_less_others += is_among(cells[column], {"1", "-1"}) ? 1 : -1;
    }
  }
  return has_gate && walls_less_others >= 0;
}

LoadedPuzzle read_grids(const Document& document, const Layout& layout, bool needs_goal) {
  Sketch sketch(document, layout.size, layout.title);
  sketch.start_rows = draw(layout.start, sketch.drawing.start, sketch.gates);
  sketch.goal_rows = draw(layout.goal, sketch.drawing.goal, sketch.gates);
  if ((sketch.has("<") && sketch.has(">")) || (sketch.has("^") && sketch.has("v")))
    translate_toronto(sketch);
  sketch.apply_cell_rules();
  if (is_of_drexel(layout) && sketch.has("-1")) {
    translate_drexel(sketch);
  } else if (layout.goal.empty()) {
    supply_goal(sketch, layout, needs_goal);
  }
  take_zero_as_empty(sketch);
  note_layout(sketch, layout);
  return puzzle_from(sketch);
}

}  // namespace sliding_block
