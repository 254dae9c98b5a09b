#include "input/rush_hour.h"

#include "input/title.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

constexpr int exit_row = 2;  // of the standard board

// A board on one line

struct BoardLine {
  std::string_view board;  // as many fields as make 36 cells, or all of them
  std::string cells;
  std::string_view extra;  // the first field after it that is neither a number nor a comment
};

// Rush Hour databases put the fewest moves before the board, and the number of positions after it.
BoardLine split_board_line(const Row& row) {
  std::string_view rest = row.text();
  std::string_view first = take_field(rest);
  if (number_in(first) && !row.has_width(standard_board.area()) && !rest.empty())
    first = take_field(rest);
  BoardLine line{first, std::string(first), {}};
  while (std::ssize(line.cells) < standard_board.area() && !rest.empty()) {
    const std::string_view field = take_field(rest);
    if (field.size() != first.size()) return {line.board, line.cells, field};
    line.board = from_to(first, field);
    line.cells += field;
  }
  line.extra = take_field(rest);
  if (number_in(line.extra)) line.extra = take_field(rest);
  if (line.extra.starts_with('#')) line.extra = {};
  return line;
}

// The cars

bool is_car(const Figure& piece) {
  const Shape shape(piece.cells);
  return shape.is_rectangle() && shape.is_straight();
}

int lane_of(Cell cell, Direction way) { return is_vertical(way) ? cell.column : cell.row; }

bool points(const Figure& car, Direction way) {
  return lane_of(car.cells.front(), way) == lane_of(car.cells.back(), way);
}

Offset way_to(Direction edge, const Figure& car, Size tray) {
  const Cell first = car.cells.front();
  const Cell last = car.cells.back();
  const ByDirection<int> distances{first.row, first.column, tray.width - 1 - last.column,
                                   tray.height - 1 - last.row};
  return offset_of(edge) * distances[index_of(edge)];
}

// The cars that point this way, in this lane or in any. If some of them have capital letters, "xx"
// is two walls and not a car.
std::vector<Figure> cars_in(std::vector<Figure> cars, Direction way, std::optional<int> lane) {
  std::erase_if(cars, [&](const Figure& car) {
    return !points(car, way) || !is_car(car) || (lane && lane_of(car.cells[0], way) != lane);
  });
  if (is_true_of_any(cars, [](const Figure& car) { return is_true_of_any(car.name, is_capital); }))
    std::erase_if(cars, [](const Figure& car) { return car.name == "x"; });
  return cars;
}

// Returns the car whose name comes first among these letters.
std::optional<Figure> first_named(std::span<const Figure> cars, std::string_view letters) {
  for (const char& letter : letters) {
    for (const Figure& car : cars) {
      if (car.name == std::string_view(&letter, 1)) return car;
    }
  }
  return std::nullopt;
}

struct RedCar {
  std::optional<Figure> car;
  std::string remark{};  // why there is none, or else the end of the note if another may be meant
};

// In a file of ITB's course the red car is always P.
RedCar car_at_exit_mark(const std::vector<Figure>& all, const Layout& layout) {
  const std::vector<Figure> cars = cars_in(all, layout.exit->side, layout.exit->lane);
  const std::optional<Figure> p = first_named(cars, "P");
  if (layout.car_count) return {p, p ? "" : "the red car P does not point at the exit"};
  if (cars.empty()) return {{}, "no car points at the exit"};
  const std::optional<Figure> red = cars.size() == 1 ? cars[0] : first_named(cars, "PXARpxar");
  if (!red) return {{}, "several cars point at the exit, and none is P, X, A or R"};
  return {red, !p && first_named(all, "P") ? "; 'P' does not point at the exit" : ""};
}

// The manual lists these signs, in this order.
RedCar red_car(const std::vector<Figure>& all, const Layout& layout) {
  if (layout.exit) return car_at_exit_mark(all, layout);
  const std::vector<Figure> across = cars_in(all, Direction::Right, std::nullopt);
  const std::vector<Figure> third =
      cars_in(all, Direction::Right, layout.size == standard_board ? exit_row : -1);
  if (auto x = first_named(third, "Xx")) return {x};
  const auto is_red = [](const Figure& car) { return is_among(car.name, {"A", "a", "R", "r"}); };
  if (const auto car = std::find_if(third.rbegin(), third.rend(), is_red); car != third.rend())
    return {*car};
  if (auto x = first_named(across, "X")) return {x};
  if (third.empty()) return {{}, "no horizontal car is called X, to be the red one"};
  if (third.size() > 1) return {{}, "several cars in the third row could be the red one"};
  const std::optional<Figure> other = first_named(across, "AR");
  if (!other) return {third[0]};
  return {third[0], "; if " + quote(other->name) + " is the red car, add the line " +
                        quote("goal: " + std::string(other->name) + " right")};
}

// What the goal lines say about the cars.
struct GoalLines {
  GoalLines(const Rules& rules, const std::vector<Figure>& cars, const RedCar& red, Size tray) {
    for (const Rule& rule : rules) {
      if (rule.kind != RuleKind::Goal) continue;
      name_x = name_x || rule.words[0] == "x";
      const auto is_named = [&](const Figure& car) { return car.name == rule.words[0]; };
      const auto car = std::find_if(cars.begin(), cars.end(), is_named);
      std::optional<TypedPlaces> places = places_in(rule);
      if (car == cars.end() || !places) continue;
      const Cell start = car->cells.front();
      for (const Direction edge : places->edges)
        places->anchors.push_back(start + way_to(edge, *car, tray));
      const auto is_in_lane = [&](Cell place) {
        return points(*car, Direction::Right) ? place.row == start.row
                                              : place.column == start.column;
      };
      if (is_car(*car) && !is_true_of_any(places->anchors, is_in_lane)) out_of_lane = car->name;
      are_as_assumed = are_as_assumed && red.car && is_named(*red.car) &&
                       places->anchors == std::vector{start + way_to(Direction::Right, *car, tray)};
    }
  }

  bool name_x = false;
  bool are_as_assumed = true;
  std::optional<std::string_view> out_of_lane;  // a car that cannot meet its goal in its lane
};

}  // namespace

// Nearly every cell of a board is empty, or is like the cell beside, above or below it.
Resemblance resemblance_to_board(const Row& row) {
  constexpr int fewest_cells = 12;
  constexpr int most_mistakes = 6;
  const BoardLine line = split_board_line(row);
  const std::string& cells = line.cells;
  const int count = static_cast<int>(cells.size());
  if (count < fewest_cells || !is_true_of_any(cells, is_letter)) return Resemblance::None;
  const auto is_empty = [&](int at) {
    return std::string_view("._-o").find(cells[at]) != std::string::npos;
  };
  const auto are_alike = [&](int at, int other) {
    return other >= 0 && other < count && cells[at] == cells[other];
  };
  int plausible = 0;
  bool has_red_car = cells.find("XX") != std::string::npos;
  for (int at = 0; at < count; ++at) {
    const bool is_across = are_alike(at, at - 1) || are_alike(at, at + 1);
    const bool is_down =
        are_alike(at, at - standard_board.width) || are_alike(at, at + standard_board.width);
    plausible += is_empty(at) || (is_name_symbol(cells[at]) && (is_across || is_down)) ? 1 : 0;
    has_red_car |= is_across && !is_empty(at) && at / standard_board.width == exit_row;
  }
  const bool is_plausible = 3 * plausible >= 2 * count;
  if (count == standard_board.area() && is_plausible && has_red_car) return Resemblance::Whole;
  if (std::abs(count - standard_board.area()) <= most_mistakes &&
      (is_plausible || line.extra.empty()))
    return Resemblance::Mistyped;
  return is_plausible && line.extra.empty() && line.board == row.text() ? Resemblance::Fragment
                                                                        : Resemblance::None;
}

Layout layout_of_board_line(Rows rows) {
  const Row& row = rows.back();
  const Rows title = rows.first(rows.size() - 1);
  check_title(title, standard_board.area());
  const auto [board, cells, extra] = split_board_line(row);
  const Row bare = row.with_text(board);
  if (!bare.has_width(standard_board.area())) {
    throw row.error("the Rush Hour board " + row.quoted() + " has " +
                    counted(bare.characters(), "cell") + " instead of " +
                    std::to_string(standard_board.area()));
  }
  if (extra.empty())
    return {.title{title.begin(), title.end()}, .size = standard_board, .start{bare}};
  throw row.error("the Rush Hour board " + row.quoted() + " is followed by " + quote(extra) +
                  "; such words, as for a car's fuel, are not read, and a comment begins with #");
}

std::optional<std::string> translate_rush_hour(Sketch& sketch, const Layout& layout) {
  std::vector<Figure> cars = sketch.pieces();
  const auto drop = [&](std::string_view name) {
    return std::erase_if(cars, [&](const Figure& car) { return car.name == name; }) > 0;
  };
  const bool is_full =
      !drop("-") && sketch.drawing.start.count(Drawing::empty) <= std::ssize(sketch.gates);
  const bool has_o = is_full && drop("o");
  if (is_full && !has_o && sketch.gates.empty() && !drop("0")) drop("00");
  const bool has_goal_line = has_rule(sketch.rules, RuleKind::Goal);
  const RedCar red = red_car(cars, layout);
  const GoalLines lines(sketch.rules, cars, red, layout.size);
  const bool has_x = !(has_goal_line ? lines.name_x : red.car && red.car->name == "x") && drop("x");

  // A standard board may have pieces of one cell, as may one with an exit mark.
  const bool allows_cells =
      layout.exit || (layout.size == standard_board && !layout.header && lines.are_as_assumed);
  for (const Figure& car : cars) {
    if (!is_car(car) && !(allows_cells && car.cells.size() == 1))
      return "piece " + quote(car.name) + " is not one straight car";
  }
  if (cars.empty() || (!red.car && !has_goal_line)) return red.remark;
  sketch.replace("-", Drawing::empty);
  if (has_o) sketch.replace("o", Drawing::empty);
  if (has_rule(sketch.rules, RuleKind::Freely)) return "the rule 'freely' says that it is none";
  if (lines.out_of_lane && !has_rule(sketch.rules, RuleKind::Lengthwise)) {
    const std::string cause = "the goal of " + quote(*lines.out_of_lane) + " lies outside its lane";
    sketch.note("not read as Rush Hour, since " + cause + "; all pieces move both ways");
    return cause;
  }

  sketch.format = Format::RushHour;
  sketch.add_rule(RuleKind::Lengthwise);
  if (has_x) sketch.replace("x", Drawing::wall);
  std::string goal;
  if (!has_goal_line) {
    const Direction exit = layout.exit ? layout.exit->side : Direction::Right;
    sketch.draw_goal(*red.car, way_to(exit, *red.car, layout.size));
    goal = ", and " + quote(red.car->name) + " must reach the " +
           std::string(edge_names[index_of(exit)]) + " edge";
  }
  sketch.note("read as a " + width_and_height(layout.size, 'x') +
              " Rush Hour board: cars move lengthwise" + goal + (has_o ? "; o is empty" : "") +
              (has_x ? "; x is a wall" : "") + (has_goal_line ? "" : red.remark));
  for (const Figure& car : cars) {
    if (car.cells.size() == 1)
      sketch.note("piece " + quote(car.name) + " is one cell, and moves both ways; a wall is x",
                  car.cells[0]);
  }
  return std::nullopt;
}

}  // namespace sliding_block
