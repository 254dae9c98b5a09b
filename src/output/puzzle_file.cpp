#include "output/puzzle_file.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "core/puzzle.h"
#include "output/scene.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

// For each cell, the name of the piece on it, or null.
using NameGrid = Grid<const std::string*>;

NameGrid start_grid(const Puzzle& puzzle) {
  NameGrid grid(puzzle.size());
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    const auto& piece = puzzle.pieces[i];
    puzzle.shape(piece.shape).for_each_cell_at(piece.anchor, [&](Cell cell) {
      grid[cell] = &puzzle.names[i];
    });
  }
  return grid;
}

// A goal that any of several alike pieces may fill is drawn with the first of their names that has
// not been used yet. A goal with a choice of places cannot be drawn, and gets a line instead.
NameGrid goal_grid(const Puzzle& puzzle) {
  std::map<Likeness, std::vector<const std::string*>> unused;
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i)
    unused[likeness_of(puzzle.pieces[i])].push_back(&puzzle.names[i]);
  for (auto& [likeness, names] : unused)
    std::sort(names.begin(), names.end(), [](auto a, auto b) { return *a > *b; });

  NameGrid grid(puzzle.size());
  for (const Goal& goal : output::in_reading_order(puzzle.goals, puzzle)) {
    if (goal.has_choice()) continue;
    std::vector<const std::string*>& left = unused[likeness_of(goal)];
    if (!goal.piece && left.empty())
      throw PuzzleError("the goal asks for a block that the tray lacks, so it cannot be drawn");
    const std::string* const name = goal.piece ? &puzzle.names[index_of(*goal.piece)] : left.back();
    if (!goal.piece) left.pop_back();
    puzzle.shape(goal.shape).for_each_cell_at(goal.places.front(), [&](Cell cell) {
      grid[cell] = name;
    });
  }
  return grid;
}

bool holds_blocks(FileForm form) {
  return form == FileForm::BlockSizes || form == FileForm::BlockCorners;
}

bool holds_board(FileForm form) {
  return form == FileForm::RushHour || form == FileForm::RushHourAndGoal;
}

std::string two_numbers(int a, int b) { return std::to_string(a) + ' ' + std::to_string(b); }

std::string grid_text(const Puzzle& puzzle, const NameGrid& grid, FileForm form) {
  const bool is_numbers = form == FileForm::Numbers || form == FileForm::NumbersAndGoal;
  std::string_view symbols = "_=#";  // floor, gate and wall
  if (is_numbers) symbols = "0=#";
  if (holds_board(form)) symbols = ".=#";
  const std::size_t width = width_of_names(puzzle.names);
  std::string text;
  for_each_cell(puzzle.size(), [&](Cell cell) {
    const std::string_view content = grid[cell] != nullptr
                                         ? std::string_view(*grid[cell])
                                         : symbols.substr(index_of(puzzle.tray[cell]), 1);
    if (cell.column > 0 && (width > 1 || is_numbers)) text += ' ';
    text.append(width - content.size(), ' ').append(content);
    if (cell.column + 1 == puzzle.size().width) text += '\n';
  });
  return text;
}

// Whether the puzzle has straight pieces, and none of them can move sideways.
bool is_lengthwise(const Puzzle& puzzle) {
  bool has_any = false;
  for (const Piece& piece : puzzle.pieces) {
    const Shape& shape = puzzle.shape(piece.shape);
    if (!shape.is_straight()) continue;
    if (shape.bounds().size.height == 1 ? piece.mobility.vertical : piece.mobility.horizontal)
      return false;
    has_any = true;
  }
  return has_any;
}

bool has_goals_for_shapes(const Puzzle& puzzle) {
  return std::any_of(puzzle.goals.begin(), puzzle.goals.end(),
                     [](const Goal& goal) { return !goal.piece && goal.colour == ColourId::None; });
}

// Returns the rule lines about pieces, leaving out what the rule `lengthwise` implies.
std::string piece_rules(const Puzzle& puzzle) {
  const bool says_lengthwise = is_lengthwise(puzzle);
  std::set<std::string_view> horizontal;
  std::set<std::string_view> vertical;
  std::set<std::string_view> tiles;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    const Piece& piece = puzzle.pieces[i];
    const Shape& shape = puzzle.shape(piece.shape);
    const bool is_car = says_lengthwise && shape.is_straight();
    const Size size = shape.bounds().size;
    const std::string& name = puzzle.names[i];
    if (!piece.mobility.vertical && !(is_car && size.height == 1)) horizontal.insert(name);
    if (!piece.mobility.horizontal && !(is_car && size.width == 1)) vertical.insert(name);
    if (!seen.insert(name).second || piece.colour != ColourId::None) tiles.insert(name);
  }
  const auto rule = [](std::string line, const std::set<std::string_view>& names) {
    for (const std::string_view name : names) line.append(" ").append(name);
    return names.empty() ? "" : line + '\n';
  };
  return rule("horizontal:", horizontal) + rule("vertical:", vertical) + rule("tiles:", tiles) +
         (has_goals_for_shapes(puzzle) ? "interchangeable\n" : "");
}

// Returns a `gates:` line for the gates that are covered by a piece in both grids. If `start` is
// null, the start is not known, so any gate may be covered in it.
std::string rule_for_hidden_gates(const Puzzle& puzzle, const NameGrid* start,
                                  const NameGrid& goal) {
  std::string line;
  for_each_cell(puzzle.size(), [&](Cell cell) {
    const bool start_shows_it = start != nullptr && (*start)[cell] == nullptr;
    if (!puzzle.is_gate(cell) || start_shows_it || goal[cell] == nullptr) return;
    line += (line.empty() ? "gates: " : ", ") + two_numbers(cell.row, cell.column);
  });
  return line.empty() ? line : line + '\n';
}

// Returns a `goal:` line for each goal that the form neither draws nor implies.
std::string goal_rules(const Puzzle& puzzle, FileForm form) {
  std::string lines;
  for (const Goal& goal : output::in_reading_order(puzzle.goals, puzzle)) {
    if (!goal.has_choice() && form != FileForm::RushHourAndGoal) continue;
    const auto [edges, anchors] = EdgesAndAnchors(puzzle, goal);
    std::vector<std::string> places(edges.begin(), edges.end());
    for (const Cell anchor : anchors) places.push_back(two_numbers(anchor.row, anchor.column));
    lines += "goal: " + puzzle.names[index_of(*goal.piece)] + ' ' + places.front();
    for (const std::string& place : std::span(places).subspan(1)) lines += " or " + place;
    lines += '\n';
  }
  return lines;
}

std::string metric_rule(FileForm form, std::optional<Metric> metric) {
  const Metric usual = holds_board(form) ? Metric::Slide : Metric::Step;
  return metric.value_or(usual) == usual ? "" : "metric: " + std::string(name_of(*metric)) + '\n';
}

std::string paragraph(const std::string& lines) { return lines.empty() ? lines : '\n' + lines; }

std::string block_line(const Shape& shape, Cell anchor, FileForm form) {
  const auto [row, column] = anchor;
  const auto [height, width] = shape.bounds().size;
  return (form == FileForm::BlockSizes ? two_numbers(height, width) + ' ' + two_numbers(row, column)
                                       : two_numbers(row, column) + ' ' +
                                             two_numbers(row + height - 1, column + width - 1)) +
         '\n';
}

std::string block_lines(const Puzzle& puzzle, FileForm form) {
  std::string text;
  for (const PieceId piece : pieces_in_reading_order(puzzle))
    text += block_line(puzzle.shape_of(piece), puzzle.piece(piece).anchor, form);
  return text;
}

TextAroundStart text_around_start(const Puzzle& puzzle, FileForm form, const NameGrid* start,
                                  std::optional<Metric> metric, bool has_goal) {
  const auto [height, width] = puzzle.size();
  if (holds_blocks(form)) return {two_numbers(height, width) + '\n', ""};
  const std::string goal_and_metric = goal_rules(puzzle, form) + metric_rule(form, metric);
  const std::string usual_rules = paragraph(piece_rules(puzzle) + goal_and_metric);
  if (form == FileForm::Numbers || holds_board(form)) return {"", usual_rules};

  const NameGrid goal = goal_grid(puzzle);
  const std::string goal_text = has_goal ? paragraph(grid_text(puzzle, goal, form)) : "";
  if (form == FileForm::NumbersAndGoal) return {"", goal_text + usual_rules};
  return {
      two_numbers(width, height) + "\n\n",
      goal_text + paragraph((is_lengthwise(puzzle) ? "lengthwise\n" : "") + piece_rules(puzzle) +
                            rule_for_hidden_gates(puzzle, start, goal) + goal_and_metric)};
}

}  // namespace

std::string puzzle_file(const Puzzle& puzzle, FileForm form, std::optional<Metric> metric) {
  if (holds_blocks(form))
    return text_around_start(puzzle, form, nullptr, metric, true).head + block_lines(puzzle, form);
  const NameGrid start = start_grid(puzzle);
  const auto [head, tail] = text_around_start(puzzle, form, &start, metric, true);
  return head + grid_text(puzzle, start, form) + tail;
}

std::string block_goal_file(const Puzzle& puzzle, FileForm form) {
  std::string text;
  for (const Goal& goal : output::in_reading_order(puzzle.goals, puzzle))
    text += block_line(puzzle.shape(goal.shape), goal.places.front(), form);
  return text;
}

TextAroundStart text_around_any_start(const Puzzle& puzzle, FileForm form, Metric metric,
                                      bool has_goal) {
  return text_around_start(puzzle, form, nullptr, metric, has_goal);
}

}  // namespace sliding_block
