// Takes the grids from the rows that number_layout.cpp has found, and supplies the goal if they
// have none.
#include "input/numbers.h"

#include "input/title.h"
#include "puzzle/names.h"
#include "puzzle/parity.h"

namespace sliding_block {
namespace {

using NumberRows = std::span<const NumberRow>;

struct NumberGrid {
  Grid<int> tiles;          // 0 is the blank; in a goal, it marks a cell where anything may lie
  std::vector<Row> rows{};  // where in the file each row of tiles stands
};

InputError error_in(const Row& row, const std::string& cause) {
  return row.error("in this number puzzle, " + row.quoted() + ' ' + cause);
}

// Some courses put the number of boards or of tiles, or the blank's place in the goal, above the
// grid.
void check_header(const Numbers& layout) {
  const int width = layout.rows.back().length();
  const auto is_row = [&](const NumberRow& row) { return row.length() == width; };
  const auto rows = std::count_if(layout.rows.begin(), layout.rows.end(), is_row);
  if (!layout.header || layout.mistakes == 0 || width == layout.size.width || width == 1 ||
      rows % width != 0)
    return;
  if (rows > width && number_in(layout.header->text()) == rows / width) {
    throw error_in(*layout.header,
                   "seems to be a count of the boards below it; remove it, write each board on "
                   "a line of its own, and give -batch");
  }
  throw error_in(*layout.header,
                 "is not the size of the " + width_and_height({width, width}, 'x') +
                     " grid below it; remove the lines above the grid, and give -goal if the "
                     "blank is not to be last");
}

// Returns the end of a message, such as "; 7 is missing", or "" if no tile is missing.
std::string missing_from(NumberRows rows, int cells) {
  std::vector<bool> seen(cells);
  for (const NumberRow& row : rows) {
    for (const int number : row.numbers) {
      if (number >= 0 && number <= cells) seen[number % cells] = true;
    }
  }
  const auto first = std::find(seen.begin(), seen.end(), false);
  if (first == seen.end()) return "";
  const auto others = std::count(first, seen.end(), false) - 1;
  return "; " + (seen[0] ? std::to_string(first - seen.begin()) : "the blank") +
         (others == 0 ? " is missing" : " and " + std::to_string(others) + " more are missing") +
         (seen[0] ? "" : "; write 0 or _ for the blank");
}

// The numbers in each of a grid's rows: all of them, one, or as many as it is wide.
int length_of_rows(NumberRows rows, Size size) {
  const auto is_single = [](const NumberRow& row) { return row.length() == 1; };
  if (4 * rows.front().length() > 3 * size.area()) return size.area();
  return 2 * std::count_if(rows.begin(), rows.end(), is_single) > std::ssize(rows) ? 1 : size.width;
}

// Takes the rows of one grid off the front of `rest`.
NumberRows take_rows(NumberRows& rest, Size size) {
  const NumberRows rows =
      rest.first(std::min<std::size_t>(size.area() / length_of_rows(rest, size), rest.size()));
  rest = rest.subspan(rows.size());
  return rows;
}

NumberGrid grid_in(NumberRows rows, Stage stage, const Numbers& layout) {
  const int cells = layout.size.area();
  const int length = length_of_rows(rows, layout.size);
  const auto refuse = [&](const NumberRow& row, const std::string& cause) {
    throw error_in(row.row, cause + (stage == Stage::Start ? missing_from(rows, cells) : ""));
  };
  const std::string for_tray =
      " for a tray of " + width_and_height(layout.size, 'x') +
      (layout.header ? "" : " (any other size needs 'width height' above it)");
  for (const NumberRow& row : rows) {
    if (!row.invalid.empty())
      throw error_in(row.row,
                     "holds " + quote(row.invalid) +
                         ", which is no tile; write 0 or _ for the blank, and # before a comment");
    if (row.length() != length)
      refuse(row, "has " + counted(row.length(), "number") + " instead of " +
                      std::to_string(length) + for_tray);
    if (&row != rows.data() && row.row.caption_line &&
        row.row.line().number != rows[0].row.line().number)
      refuse(row, "has a caption, but stands within a grid" + for_tray);
  }
  if (std::ssize(rows) < cells / length)
    refuse(rows.back(), "ends a grid after " + counted(std::ssize(rows), "row") + " of " +
                            std::to_string(cells / length) + for_tray);

  NumberGrid grid{Grid<int>(layout.size)};
  std::vector<bool> seen(cells);
  for_each_cell(layout.size, [&](Cell cell) {
    const int index = cell.row * layout.size.width + cell.column;
    const NumberRow& row = rows[index / length];
    const int typed = row.numbers[index % length];
    if (cell.column == 0) grid.rows.push_back(row.row);
    if (typed > cells)
      refuse(row, "holds " + std::to_string(typed) + ", but the tiles end at " +
                      std::to_string(cells - 1));
    const int number = grid.tiles[cell] = typed % cells;
    if (seen[number] && (typed > 0 || stage == Stage::Start))
      refuse(row, "repeats " + (number == 0 ? "the blank" : std::to_string(number)));
    seen[number] = true;
  });
  return grid;
}

// The goals that need no grid

// Numbers the cells clockwise from the top left, towards the centre.
Grid<int> spiral(Size size) {
  constexpr std::array clockwise{Direction::Right, Direction::Down, Direction::Left, Direction::Up};
  Grid<int> tiles(size);
  Cell cell;
  std::size_t turns = 0;
  for (int number = 1; number < size.area(); ++number) {
    tiles[cell] = number;
    const auto ahead = [&] { return cell + clockwise[turns % clockwise.size()]; };
    if (!size.contains(ahead()) || tiles[ahead()] != 0) ++turns;
    cell = ahead();
  }
  return tiles;
}

Grid<int> tiles_for(NumberGoal goal, Size size) {
  if (goal == NumberGoal::Spiral) return spiral(size);
  Grid<int> tiles(size);
  int number = goal == NumberGoal::Ordered ? 1 : 0;
  for_each_cell(size, [&](Cell cell) { tiles[cell] = number++ % size.area(); });
  return tiles;
}

std::string goal_in_words(NumberGoal goal) {
  constexpr std::array<std::string_view, 3> meanings{"the blank last", "the blank first",
                                                     "clockwise from the top left"};
  return "-goal " + std::string(name_of(goal)) + " (" + std::string(meanings[index_of(goal)]) + ')';
}

// Whether the tiles, taken in their order and laid in a tray of this size, can reach that goal.
bool is_possible(const Grid<int>& start, Size size, NumberGoal goal) {
  Puzzle puzzle{Grid<Terrain>(size), {Shape(Size{1, 1})}, std::vector<Piece>(size.area() - 1), {}};
  const Grid<int> wanted = tiles_for(goal, size);
  for_each_cell(size, [&](Cell cell) {
    const int index = cell.row * size.width + cell.column;
    const int tile = start[{index / start.size().width, index % start.size().width}];
    if (tile != 0) puzzle.pieces[tile - 1].anchor = cell;
    if (wanted[cell] != 0) puzzle.goals.push_back({ShapeId{}, cell, PieceId{wanted[cell] - 1}});
  });
  return !has_wrong_parity(puzzle);
}

// Returns the end of the note for a goal that is impossible: the other readings, which are not.
std::string possible_readings(const Grid<int>& start, const Numbers& layout, NumberGoal taken) {
  std::string others;
  for (const NumberGoal goal : all_number_goals) {
    if (is_possible(start, layout.size, goal)) others += " or " + goal_in_words(goal);
  }
  const bool shows_rows = !layout.header || layout.rows.front().length() == layout.size.width;
  if (!shows_rows && is_possible(start, transposed(layout.size), taken))
    others += " or the header read with rows first, for which write " +
              quote(width_and_height(transposed(layout.size)));
  return others.empty() ? "" : "; that is impossible, but not" + others.substr(3);
}

// The name of a tile is its number, however that was padded.
void draw_tiles(const NumberGrid& start, const std::optional<NumberGrid>& goal, Sketch& sketch) {
  sketch.own_text.emplace_back(Drawing::empty);
  for (int tile = 1; tile < start.tiles.size().area(); ++tile)
    sketch.own_text.push_back(std::to_string(tile));
  for_each_cell(start.tiles.size(), [&](Cell cell) {
    sketch.drawing.start[cell] = sketch.own_text[start.tiles[cell]];
    if (goal) sketch.drawing.goal[cell] = sketch.own_text[goal->tiles[cell]];
  });
  sketch.format = Format::Numbers;
  sketch.start_rows = start.rows;
  if (goal) sketch.goal_rows = goal->rows;
  sketch.apply_cell_rules();
}

}  // namespace

LoadedPuzzle read_numbers(const Document& document, const Numbers& layout,
                          const ReadOptions& options) {
  check_title(layout.title, layout.size.width);
  check_header(layout);
  NumberRows rest = layout.rows;
  NumberRows first = take_rows(rest, layout.size);
  NumberRows second = rest.empty() ? rest : take_rows(rest, layout.size);
  std::vector<Row> above = layout.title;
  if (layout.header) above.push_back(*layout.header);
  above.push_back(first[0].row);
  const bool has_goal_first = is_goal_first(above, second.empty() ? nullptr : &second[0].row);
  if (has_goal_first) std::swap(first, second);
  const NumberGrid start = grid_in(first, Stage::Start, layout);
  std::optional<NumberGrid> goal;
  if (!second.empty()) goal = grid_in(second, Stage::Goal, layout);
  if (!rest.empty())
    throw error_in(rest[0].row, "comes after both grids; a list of puzzles needs -batch");

  const NumberGoal taken = options.number_goal.value_or(NumberGoal::Ordered);
  const bool is_typed = goal || document.has_goal_line();
  std::string note =
      "read as a " + width_and_height(layout.size, 'x') + " number puzzle, with " +
      (goal       ? has_goal_first ? "the first grid as its goal" : "the second grid as its goal"
       : is_typed ? "the goal of its goal lines"
                  : goal_in_words(taken));
  if (is_typed && options.number_goal) note += ", whatever -goal says";
  if (!is_typed) goal = {tiles_for(taken, layout.size), start.rows};

  Sketch sketch(document, layout.size, layout.title);
  draw_tiles(start, goal, sketch);
  LoadedPuzzle loaded = puzzle_from(sketch);
  if (!is_typed && has_wrong_parity(loaded.puzzle))
    note += possible_readings(start.tiles, layout, taken);
  loaded.notes.push_back(start.rows.front().located(note));
  for (const Row& row : document.rows) {
    if (row.has("#") && !is_true_of_any(row.text(), is_letter) &&
        row.has_width(layout.size.width)) {
      loaded.notes.push_back(
          row.located("the # in " + row.quoted() +
                      " begins a comment; it is a wall only in a file of two whole grids"));
    }
  }
  std::vector<std::string> unsaid;  // A comment may name the puzzle, and needs no note.
  if (document.rows[0].text().starts_with('#'))
    loaded.title = add_title(Rows(document.rows).first(1), unsaid);
  return loaded;
}

}  // namespace sliding_block
