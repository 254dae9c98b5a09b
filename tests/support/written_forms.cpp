#include "support/written_forms.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace sliding_block::test {
namespace {

using Cells = Grid<std::string>;

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.between(0, static_cast<int>(choices.size()) - 1)];
}

std::string sides(int first, int second) {
  return std::to_string(first) + ' ' + std::to_string(second);
}

WrittenFile rows_of(const Cells& cells, const std::string& gap) {
  WrittenFile rows(cells.size().height, {"", true});
  for_each_cell(cells.size(), [&](Cell cell) {
    rows[cell.row].text += (cell.column > 0 ? gap : "") + cells[cell];
  });
  return rows;
}

WrittenFile operator+(WrittenFile above, const WrittenFile& below) {
  above.insert(above.end(), below.begin(), below.end());
  return above;
}

WrittenFile line(const std::string& text) { return {{text}}; }
WrittenFile line_if(bool is_wanted, const std::string& text) {
  return is_wanted ? line(text) : WrittenFile();
}
WrittenFile spare(const std::string& text) { return {{text, false, true}}; }
WrittenFile spare_if(bool is_wanted, const std::string& text) {
  return is_wanted ? spare(text) : WrittenFile();
}

Cells renamed(Cells cells, const std::string& old_name, const std::string& name) {
  for_each_cell(cells.size(), [&](Cell cell) {
    if (cells[cell] == old_name) cells[cell] = name;
  });
  return cells;
}

std::string plain_text(const Cells& start, const Cells& goal, const std::string& rules = "") {
  return text_of(line(sides(start.size().width, start.size().height)) + rows_of(start, " ") +
                 rows_of(goal, " ")) +
         rules;
}

bool is_free(const Cells& cells, Cell corner, Size size) {
  bool is = true;
  Shape(size).for_each_cell_at(
      corner, [&](Cell cell) { is = is && cells.size().contains(cell) && cells[cell] == "_"; });
  return is;
}

void put(Cells& cells, Cell corner, Size size, const std::string& name) {
  Shape(size).for_each_cell_at(corner, [&](Cell cell) { cells[cell] = name; });
}

struct Block {
  Cell corner;
  Size size;
  std::string name;
};

// Lays blocks of these sizes where they fit, names them in reading order, and leaves a cell empty.
std::vector<Block> scatter(Cells& cells, std::initializer_list<Size> sizes,
                           std::span<const std::string> names, Random& random) {
  std::vector<Block> blocks;
  bool has_empty = false;
  for_each_cell(cells.size(), [&](Cell cell) {
    const Size size = one_of(random, sizes);
    if (!has_empty || blocks.size() == names.size() || random.one_in(5) ||
        !is_free(cells, cell, size)) {
      has_empty = has_empty || cells[cell] == "_";
      return;
    }
    blocks.push_back({cell, size, names[blocks.size()]});
    put(cells, cell, size, blocks.back().name);
  });
  return blocks;
}

std::vector<std::string> each_of(std::string_view letters) {
  std::vector<std::string> names;
  for (const char letter : letters) names.emplace_back(1, letter);
  return names;
}

WrittenFile framed(const Cells& cells, const std::string& gap) {
  Cells outer({cells.size().height + 2, cells.size().width + 2}, "*");
  for_each_cell(cells.size(), [&](Cell cell) { outer[cell + Offset{1, 1}] = cells[cell]; });
  return rows_of(outer, gap);
}

// Stacked, side by side, or in two files.
std::vector<WrittenFile> two_grids(const Cells& start, const Cells& goal, const std::string& gap,
                                   Random& random) {
  const auto [height, width] = start.size();
  const WrittenFile header = spare_if(
      random.one_in(2), random.one_in(2) ? sides(width, height)
                                         : std::to_string(width) + 'x' + std::to_string(height));
  const auto rows = [&](const Cells& cells) {
    return random.one_in(6) ? framed(cells, gap) : rows_of(cells, gap);
  };
  const int arrangement = random.between(0, 4);
  if (arrangement == 4) {
    return {header + spare(one_of(random, {"Goal:", "// final state"})) + rows(goal) + line("") +
            spare("Start:") + rows(start)};
  }
  if (arrangement == 0) return {header + rows(start) + line("") + rows(goal)};
  if (arrangement == 1)
    return {header + rows_of(start, gap),
            spare_if(random.one_in(2), "The goal") + header + rows_of(goal, gap)};
  if (arrangement == 2) {
    return {header + spare(one_of(random, {"Start:", "initial", "Initial state"})) + rows(start) +
            line_if(random.one_in(2), "") +
            spare(one_of(random, {"Goal:", "TARGET:", "End position"})) + rows(goal)};
  }
  WrittenFile both = rows_of(start, gap);
  const std::string divider = one_of(random, {" | ", " -> ", "=>", "    "});
  for (int row = 0; row < height; ++row) both[row].text += divider + rows_of(goal, gap)[row].text;
  return {header + spare_if(random.one_in(3), "Start    Goal") + both};
}

WrittenPuzzle some_shapes(Random& random) {
  const bool has_words = random.one_in(4);
  const std::vector<std::string> names =
      has_words ? std::vector<std::string>{"Cao", "Zhang", "Ma", "red", "12", "b", "Huang"}
                : each_of("abcdefgABCD");
  Cells start({random.between(3, 6), random.between(3, 7)}, "_");
  start[{2, 2}] = "#";
  start[{1, 1}] = "z";
  std::vector<Block> blocks = scatter(start, {{1, 1}, {1, 2}, {2, 1}, {2, 2}}, names, random);
  Cells goal(start.size(), "_");
  goal[{0, 0}] = "z";
  std::string goal_lines = "goal: z 0 0";
  for (const auto& [corner, size, name] : blocks) {
    if (random.one_in(2)) continue;
    put(goal, corner, size, name);
    goal_lines += "\ngoal: " + name + ' ' + sides(corner.row, corner.column);
  }

  WrittenPuzzle written{plain_text(start, goal)};
  const std::string gap = has_words || random.one_in(3) ? " " : "";
  const std::string empty = one_of(random, {"_", ".", "0", "w"});
  const std::string wall = one_of(random, {"#", "*", "W"});
  start = renamed(renamed(start, "_", empty), "#", wall);
  if (random.one_in(4)) {
    written.files = {spare_if(random.one_in(2), sides(start.size().width, start.size().height)) +
                     rows_of(start, gap) + line(goal_lines)};
  } else {
    written.files = two_grids(start, renamed(goal, "_", empty), gap, random);
  }
  written.files.front() = line_if(empty == "w", "empty: w") + written.files.front();
  written.files.back() = written.files.back() + line_if(wall == "W", "wall: W");
  return written;
}

Cells tiles_in(Size size, const std::vector<int>& numbers, const std::string& blank) {
  Cells cells(size);
  auto next = numbers.begin();
  for_each_cell(size, [&](Cell cell) {
    const int number = *next++;
    cells[cell] = number == size.area() ? blank : std::to_string(number);
  });
  return cells;
}

WrittenPuzzle some_numbers(Random& random) {
  const Size size =
      one_of<Size>(random, {{3, 3}, {4, 4}, {5, 5}, {2, 3}, {3, 2}, {2, 4}, {3, 4}, {5, 3}});
  std::vector<int> start(size.area());
  std::iota(start.begin(), start.end(), 1);
  std::vector<int> goal = start;
  const bool has_goal = random.one_in(3);
  random.shuffle(start);
  if (has_goal) random.shuffle(goal);

  enum class Style : std::uint8_t { Rows, Slashes, Python, Json, OneLine, Column };
  const auto style = static_cast<Style>(random.between(0, 5));
  const bool is_square = size.height == size.width;
  const bool shows_rows = style < Style::OneLine;
  const bool has_header = random.one_in(3) || (!shows_rows && !is_square);
  const std::string blank =
      has_header && has_goal
          ? "0"
          : one_of<std::string>(random, {"0", "_", "-", "x", std::to_string(size.area())});
  const auto write = [&](const std::vector<int>& numbers) -> WrittenFile {
    const Cells cells = tiles_in(size, numbers, blank);
    const auto joined = [&](const std::string& gap, const std::string& between) {
      std::string text;
      for (const WrittenLine& row : rows_of(cells, gap))
        text += (text.empty() ? "" : between) + row.text;
      return text;
    };
    if (style == Style::Rows) return rows_of(cells, " ");
    if (style == Style::Slashes) return {{joined(" ", " / "), true}};
    if (style == Style::Python) return {{"[[" + joined(", ", "], [") + "]]", true}};
    if (style == Style::Json) return spare("[\n[\n" + joined(",\n", "\n],\n[\n") + "\n]\n]");
    return {
        {style == Style::OneLine ? joined(" ", " ") : joined("\n", "\n"), style == Style::OneLine}};
  };
  const bool has_rows_first = shows_rows && !has_goal && random.one_in(2);
  const std::string header = is_square && random.one_in(2) ? std::to_string(size.width)
                             : has_rows_first              ? sides(size.height, size.width)
                                                           : sides(size.width, size.height);
  WrittenPuzzle written{plain_text(tiles_in(size, start, "_"), tiles_in(size, goal, "_")),
                        {spare_if(has_header, header) + write(start)}};
  if (has_goal && random.one_in(3)) {
    written.files.push_back(spare_if(has_header, header) + write(goal));
  } else if (has_goal) {
    written.files[0] = written.files[0] + line(one_of(random, {"", "# goal"})) + write(goal);
  }
  return written;
}

WrittenPuzzle some_rush_hour(Random& random) {
  enum class Way : std::uint8_t { ByName, OneLine, GoalLine, Arrow, Mark, Itb };
  const auto way = static_cast<Way>(random.between(0, 5));
  const Size size =
      way == Way::OneLine ? Size{6, 6} : Size{random.between(4, 9), random.between(4, 9)};
  const Direction side = way >= Way::Mark || way == Way::GoalLine
                             ? all_directions[random.between(0, 3)]
                             : Direction::Right;
  const std::string red = way >= Way::Mark ? "P" : "X";
  const int lane = random.between(0, 3);
  const Size car = is_vertical(side) ? Size{2, 1} : Size{1, 2};
  const auto in_lane = [&](int place) {
    return is_vertical(side) ? Cell{place, lane} : Cell{lane, place};
  };
  Cells start(size, "_");
  Cells goal(size, "_");
  put(start, in_lane(1), car, red);
  put(goal,
      in_lane(side == Direction::Right  ? size.width - 2
              : side == Direction::Down ? size.height - 2
                                        : 0),
      car, red);
  const std::size_t cars =
      scatter(start, {{1, 2}, {2, 1}, {1, 3}, {3, 1}}, each_of("BCDEFGHIJLMNOQSTUVWYZ"), random)
          .size();

  WrittenPuzzle written{plain_text(start, goal, "lengthwise\n")};
  const std::string gap = way != Way::OneLine && random.one_in(4) ? " " : "";
  WrittenFile rows = rows_of(renamed(start, "_", one_of(random, {".", "_", "-", "o"})), gap);
  if (way == Way::OneLine) {
    std::string text;
    for (const WrittenLine& row : rows) text += row.text;
    rows = {{random.one_in(2) ? text : "12 " + text + " 345", true}};
  } else if (way == Way::GoalLine) {
    constexpr ByDirection<const char*> edges{"top", "left", "right", "bottom"};
    rows = rows + spare(std::string("goal: X ") + edges[index_of(side)]);
  } else if (way != Way::ByName && is_vertical(side)) {
    const WrittenFile mark = line(std::string(lane * (1 + gap.size()), ' ') + 'K');
    rows = side == Direction::Up ? mark + rows : rows + mark;
    written.is_aligned = true;
  } else if (way != Way::ByName) {
    std::string& row = rows[lane].text;
    row = side == Direction::Left ? 'K' + gap + row : row + gap + (way == Way::Arrow ? '>' : 'K');
  }
  for (WrittenLine& row : rows) {
    if (way == Way::ByName && size.height % 2 == 0) row.text = '|' + row.text + '|';
  }
  written.files = {
      spare_if(way == Way::Itb, sides(size.height, size.width) + '\n' + std::to_string(cars)) +
      rows};
  return written;
}

// The square is put first in reading order, so that the names follow that order.
WrittenPuzzle some_klotski(bool is_toronto, Random& random) {
  Cells start({5, 4}, "_");
  const Cell square{0, 0};
  put(start, square, {2, 2}, "a");
  put(start, {4, 2}, {1, 2}, "z");
  std::vector<Block> blocks =
      scatter(start, {{1, 1}, {1, 2}, {2, 1}}, each_of("bcdefghijklmnop"), random);
  blocks.push_back({{4, 2}, {1, 2}, {static_cast<char>('b' + blocks.size())}});
  start = renamed(start, "z", blocks.back().name);
  Cells goal(start.size(), "_");
  put(goal, {3, 1}, {2, 2}, "a");
  if (!is_toronto) return {plain_text(start, goal), {rows_of(renamed(start, "_", "."), "")}};

  Cells figures = renamed(renamed(start, "_", "."), "a", "1");
  for (const auto& [corner, size, name] : blocks) {
    put(figures, corner, size, size.width == 2 ? ">" : "v");
    figures[corner] = size.area() == 1 ? "2" : size.width == 2 ? "<" : "^";
  }
  const WrittenFile rows = rows_of(figures, "");
  if (random.one_in(2)) return {plain_text(start, goal), {rows}};
  return {plain_text(start, start), {rows + line("") + rows}, true};
}

WrittenPuzzle some_drexel(Random& random) {
  const Size size{random.between(5, 8), random.between(5, 8)};
  Cells start(size, "#");
  put(start, {1, 1}, {size.height - 2, size.width - 2}, "_");
  const Cell gate{0, random.between(1, size.width - 3)};
  const Size master{random.between(1, 2), 2};
  put(start, {1, 1}, master, "2");
  scatter(start, {{1, 1}, {1, 2}, {2, 1}},
          std::vector<std::string>{"3", "4", "5", "6", "7", "8", "9", "10", "11"}, random);
  put(start, gate, {1, 2}, "=");
  Cells goal(size, "_");
  put(goal, gate, master, "2");
  WrittenFile rows = rows_of(renamed(renamed(renamed(start, "_", "0"), "#", "1"), "=", "-1"), " ");
  return {plain_text(start, goal), {line(sides(size.width, size.height)) + rows}};
}

}  // namespace

WrittenPuzzle write_some(Sort sort, Random& random) {
  if (sort == Sort::Shapes) return some_shapes(random);
  if (sort == Sort::Numbers) return some_numbers(random);
  if (sort == Sort::RushHour) return some_rush_hour(random);
  return sort == Sort::Drexel ? some_drexel(random) : some_klotski(sort == Sort::Toronto, random);
}

std::string text_of(const WrittenFile& file) {
  std::string text;
  for (const WrittenLine& one : file) text += one.text + '\n';
  return text;
}

}  // namespace sliding_block::test
