#include "input/drawing.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "puzzle/flaw.h"
#include "puzzle/move_rule.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

InputError unknown_name(const Rule& rule, std::string_view name) {
  return rule.row.error(quote(name) + " in " + rule.row.quoted() +
                        " is not a piece of the start grid; spaces part the names, and capital " +
                        "and small letters differ");
}

// All that is known about one name.
struct NameInfo {
  std::vector<Cell> start{};  // its cells in the start grid, in reading order
  std::vector<Cell> goal{};   // its cells in the goal grid, in reading order
  const Rule* goal_line = nullptr;
  bool is_tiles = false;
  Mobility mobility{};
  PieceId piece{};  // the last piece that was made with this name
};

// Returns a cell that is not connected to the first of the cells, if there is one. It finds this by
// a flood fill that erases the connected cells from the grid.
std::optional<Cell> detached_cell(std::span<const Cell> cells, Grid<DrawnCell>& grid) {
  const NameId name = grid[cells.front()].name;
  std::vector<Cell> pending{cells.front()};
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    if (!grid.size().contains(cell) || grid[cell].name != name) continue;
    grid[cell].name = NameId::None;
    for (const Direction direction : all_directions) pending.push_back(cell + direction);
  }
  const auto left =
      std::find_if(cells.begin(), cells.end(), [&](Cell cell) { return grid[cell].name == name; });
  return left == cells.end() ? std::nullopt : std::optional(*left);
}

class PuzzleBuilder {
 public:
  PuzzleBuilder(Drawing drawing, const ReadOptions& options)
      : drawing_(std::move(drawing)),
        start_(drawing_.start),
        goal_(drawing_.goal ? *drawing_.goal : start_),
        name_infos_(drawing_.names.size()),
        is_lengthwise_(options.lengthwise || has_rule(drawing_.rules, RuleKind::Lengthwise)),
        is_interchangeable_(options.interchangeable || drawing_.is_interchangeable ||
                            has_rule(drawing_.rules, RuleKind::Interchangeable)) {}

  LoadedPuzzle build() && {
    drawing_.check_names();
    add_terrain();
    start_.for_each_name([&](Cell cell, NameId name) { info_of(name).start.push_back(cell); });
    if (drawing_.goal)
      goal_.for_each_name([&](Cell cell, NameId name) { info_of(name).goal.push_back(cell); });
    for (const Rule& rule : drawing_.rules) apply(rule);
    has_gates_ = puzzle_.has_gates();

    start_.for_each_name([&](Cell cell, NameId name) { add_piece(cell, name); });
    if (drawing_.goal) goal_.for_each_name([&](Cell cell, NameId name) { add_goal(cell, name); });
    if (is_lengthwise_) keep_lengthwise(puzzle_);
    add_goal_lines();
    if (is_interchangeable_) let_shapes_fill_goals();
    if (const std::optional<Flaw> flaw = find_flaw(puzzle_)) throw error_for(*flaw);

    note_detached_pieces();
    const bool has_goal = drawing_.goal || !puzzle_.goals.empty();
    puzzle_.metric = metric_in(drawing_.rules).value_or(default_metric(drawing_.format));
    return {.puzzle = std::move(puzzle_),
            .format = drawing_.format,
            .notes = std::move(drawing_.notes),
            .has_goal = has_goal,
            .interchangeable = is_interchangeable_};
  }

 private:
  NameInfo& info_of(NameId name) { return name_infos_[index_of(name)]; }
  std::string piece_called(NameId name) const { return "piece " + quote(drawing_.names[name]); }
  std::string tiles_rule(NameId name) const { return quote("tiles: " + drawing_.names[name]); }

  void add_terrain() {
    puzzle_.tray = Grid<Terrain>(start_.cells.size());
    for_each_cell(puzzle_.size(), [&](Cell cell) {
      const Terrain before = start_.cells[cell].terrain;
      const Terrain after = goal_.cells[cell].terrain;
      puzzle_.tray[cell] = std::max(before, after);
      if (after == Terrain::Wall && before != Terrain::Wall) {
        throw goal_.error(cell, "the goal has a wall at " + row_and_column(cell) +
                                    " and the start has none; write _ where anything may lie");
      }
      if (after == Terrain::Gate && before == Terrain::Wall) {
        throw goal_.error(
            cell, "the goal has a gate at " + row_and_column(cell) + " and the start has a wall");
      }
    });
  }

  void apply(const Rule& rule) {
    using enum RuleKind;
    if (rule.kind == Gates) return add_gates(rule, puzzle_);
    if (rule.kind == Goal || rule.kind == CoverGates) return attach_goal_line(rule);
    if (rule.kind != Tiles && rule.kind != Horizontal && rule.kind != Vertical) return;
    for (const std::string_view typed : rule.words) {
      const NameId name = drawing_.names.find(typed);
      if (name == NameId::None) throw unknown_name(rule, typed);
      if (rule.kind == Tiles) info_of(name).is_tiles = true;
      if (rule.kind == Horizontal) info_of(name).mobility.vertical = false;
      if (rule.kind == Vertical) info_of(name).mobility.horizontal = false;
    }
  }

  void attach_goal_line(const Rule& rule) {
    const NameId name = drawing_.names.find(rule.words.front());
    if (name == NameId::None || info_of(name).start.empty())
      throw unknown_name(rule, rule.words[0]);
    if (info_of(name).goal_line != nullptr || !info_of(name).goal.empty()) {
      throw rule.error("gives " + piece_called(name) + " a second goal; keep one, in the grid or " +
                       "on one line, where 'or' may join several places");
    }
    if (is_interchangeable_ || drawing_.is_named_in(RuleKind::Tiles, rule.words.front())) {
      throw rule.error(std::string("is the goal of one piece, but ") +
                       (is_interchangeable_ ? "pieces of one shape" : "tiles of one name") +
                       " are interchangeable here; draw the goal in a grid");
    }
    info_of(name).goal_line = &rule;
  }

  ShapeId id_of(Shape shape) {
    const auto [entry, is_new] =
        shape_ids_.try_emplace(std::move(shape), static_cast<ShapeId>(puzzle_.shapes.size()));
    if (is_new) puzzle_.shapes.push_back(entry->first);
    return entry->second;
  }

  void add_piece(Cell cell, NameId name) {
    NameInfo& info = info_of(name);
    if (!info.is_tiles && cell != info.start.front()) return;
    Piece piece{id_of(info.is_tiles ? Shape(Size{1, 1}) : Shape(info.start)), cell, info.mobility};
    piece.mobility.passes_gates = has_gates_ && (!info.goal.empty() || info.goal_line != nullptr);
    if (info.is_tiles && !info.goal.empty())
      piece.colour = static_cast<ColourId>(index_of(name) + 1);
    info.piece = static_cast<PieceId>(puzzle_.pieces.size());
    puzzle_.pieces.push_back(piece);
    puzzle_.names.push_back(drawing_.names[name]);
  }

  void add_goal(Cell cell, NameId name) {
    const NameInfo& info = info_of(name);
    if (cell == info.goal.front()) check_goal(name);
    if (!info.is_tiles && cell != info.goal.front()) return;
    const Piece& piece = puzzle_.piece(info.piece);
    puzzle_.goals.push_back({piece.shape, cell,
                             info.is_tiles ? std::nullopt : std::optional(info.piece),
                             piece.mobility, piece.colour});
  }

  void check_goal(NameId name) {
    const NameInfo& info = info_of(name);
    const Cell anchor = info.goal.front();
    const std::string subject = "goal " + piece_called(name);
    if (info.start.empty()) {
      throw goal_.error(anchor, subject + " is not in the start grid; capital and small letters " +
                                    "differ, and an empty cell is _");
    }
    if (info.is_tiles && info.goal.size() > info.start.size()) {
      throw goal_.error(info.goal.back(), "the goal has " + counted(std::ssize(info.goal), "tile") +
                                              " of " + quote(drawing_.names[name]) +
                                              ", and the start only " +
                                              std::to_string(info.start.size()));
    }
    if (info.is_tiles || Shape(info.goal) == puzzle_.shape_of(info.piece)) return;
    const bool may_be_tiles = info.goal.size() == info.start.size();
    throw goal_.error(
        anchor,
        subject + " has another shape than on line " +
            to_string(start_.rows[info.start.front().row].line().number) +
            "; draw all of it, and do not turn it" +
            (may_be_tiles ? ", or if each cell is a tile, add the rule " + tiles_rule(name) : ""));
  }

  void add_goal_lines() {
    const std::size_t drawn = puzzle_.goals.size();
    for (const NameInfo& info : name_infos_) {
      if (info.goal_line == nullptr) continue;
      const Piece& piece = puzzle_.piece(info.piece);
      puzzle_.goals.push_back(
          {piece.shape, places_for(*info.goal_line, piece, puzzle_), info.piece, piece.mobility});
    }
    if (puzzle_.goals.size() == drawn) return;
    std::multimap<Cell, Goal> by_anchor;
    const std::vector<Goal> in_lanes = goals_in_lanes(puzzle_);
    for (std::size_t i = 0; i < in_lanes.size(); ++i)
      by_anchor.emplace(first_anchor(in_lanes[i]), puzzle_.goals[i]);
    puzzle_.goals.clear();
    for (const auto& [anchor, goal] : by_anchor) puzzle_.goals.push_back(goal);
  }

  // Every piece that has the shape of a goal may then fill that goal, and so may also pass the
  // gates.
  void let_shapes_fill_goals() {
    std::map<ShapeId, Mobility> wanted;
    for (Goal& goal : puzzle_.goals) {
      goal = {goal.shape, goal.places, std::nullopt, goal.mobility};
      wanted[goal.shape] = goal.mobility;
    }
    for (Piece& piece : puzzle_.pieces) {
      const auto goal = wanted.find(piece.shape);
      if (goal == wanted.end()) continue;
      piece.colour = ColourId::None;
      piece.mobility.passes_gates = goal->second.passes_gates;
      if (piece.mobility == goal->second) continue;
      throw start_.error(piece.anchor, piece_called(start_.cells[piece.anchor].name) +
                                           " moves by other rules than a goal piece of its " +
                                           "shape, so the two cannot be interchangeable");
    }
  }

  void note_detached_pieces() {
    for (const Piece& piece : puzzle_.pieces) {
      if (puzzle_.shape(piece.shape).is_rectangle()) continue;
      const NameId name = start_.cells[piece.anchor].name;
      if (const std::optional<Cell> cell = detached_cell(info_of(name).start, start_.cells)) {
        drawing_.note(*cell, "the cells of " + piece_called(name) +
                                 " do not all touch, but they move together; if each is a piece, " +
                                 "add the line " + tiles_rule(name) + ", and otherwise give each " +
                                 "piece its own letter");
      }
    }
  }

  // Only three flaws can occur in a drawing: a piece without a goal on a gate, a drawn goal on a
  // wall, and a goal line that overlaps another goal.
  InputError error_for(const Flaw& flaw) {
    const std::string place = row_and_column(flaw.cell);
    if (flaw.stage == Stage::Start) {
      return start_.error(flaw.cell, piece_called(start_.cells[flaw.cell].name) +
                                         " starts on the gate at " + place +
                                         ", which only a piece with a goal may enter");
    }
    if (flaw.fault == Fault::OnWall) {
      return goal_.error(flaw.cell, "goal " + piece_called(goal_.cells[flaw.cell].name) +
                                        " lies on the wall at " + place +
                                        "; move it, or remove the wall");
    }
    const auto line_of = [&](std::size_t goal) {
      const std::optional<PieceId> piece = puzzle_.goals[goal].piece;
      return piece ? info_of(start_.cells[puzzle_.piece(*piece).anchor].name).goal_line : nullptr;
    };
    return line_of(line_of(flaw.culprit) != nullptr ? flaw.culprit : flaw.earlier)
        ->error("overlaps the goal of another piece at " + place);
  }

  Drawing drawing_;
  DrawnGrid& start_;
  DrawnGrid& goal_;                   // the same as `start_` if there is no goal grid
  std::vector<NameInfo> name_infos_;  // indexed by NameId
  std::map<Shape, ShapeId> shape_ids_;
  bool is_lengthwise_;
  bool is_interchangeable_;
  bool has_gates_ = false;  // without gates, `passes_gates` is false for every piece
  Puzzle puzzle_;
};

}  // namespace

DrawnGrid Drawing::grid_in(Rows rows, Size size) {
  DrawnGrid grid{Grid<DrawnCell>(size)};
  Cell cell;
  for (const Row& row : rows) {
    for (const std::string_view typed : row.cells(size.area() / static_cast<int>(rows.size()))) {
      if (cell.column == 0) grid.rows.push_back(row);
      grid.cells[cell] = cell_for(typed);
      if (++cell.column == size.width) cell = {cell.row + 1, 0};
    }
  }
  return grid;
}

bool Drawing::replace(std::string_view name, Terrain terrain) {
  const NameId id = names.find(name);
  const auto replace_in = [&](DrawnGrid& grid) {
    bool has_any = false;
    grid.for_each_name([&](Cell cell, NameId there) {
      if (there == id) grid.cells[cell] = {NameId::None, terrain};
      has_any = has_any || there == id;
    });
    return has_any;
  };
  if (id == NameId::None) return false;
  if (goal) replace_in(*goal);
  return replace_in(start);
}

void Drawing::apply_terrain_rules() {
  for (const Rule& rule : rules) {
    if (rule.kind != RuleKind::Empty && rule.kind != RuleKind::Wall) continue;
    for (const std::string_view name : rule.words) {
      if (names.find(name) == NameId::None) throw unknown_name(rule, name);
      if (rule.kind == RuleKind::Wall && is_named_in(RuleKind::Empty, name))
        throw rule.error("makes a wall of " + quote(name) + ", which another line makes empty");
      replace(name, rule.kind == RuleKind::Wall ? Terrain::Wall : Terrain::Floor);
    }
  }
}

void Drawing::take_zero_as_empty() {
  if (has_empty(Terrain::Floor) || has_empty(Terrain::Gate)) return;
  const bool has_zero = replace("0", Terrain::Floor);
  if (replace("00", Terrain::Floor) || has_zero)
    note(Cell{},
         std::string("no cell is empty, so ") + (has_zero ? "0" : "00") + " is taken as empty");
}

void Drawing::check_names() const {
  for (const DrawnGrid* const grid : {&start, goal ? &*goal : &start}) {
    grid->for_each_name([&](Cell cell, NameId name) {
      if (is_true_of_all(names[name], is_name_symbol)) return;
      throw grid->error(cell, quote(names[name]) + " in " + grid->rows[cell.row].quoted() +
                                  " is not a cell; name a piece with A to Z, a to z and 0 to 9, " +
                                  "and write _ for an empty cell, # for a wall, = for a gate, " +
                                  "and // before a comment");
    });
  }
}

bool Drawing::has_empty(Terrain terrain) const {
  bool has = false;
  for_each_cell(start.cells.size(), [&](Cell cell) {
    has |= start.cells[cell].name == NameId::None && start.cells[cell].terrain == terrain;
  });
  return has;
}

bool Drawing::is_named_in(RuleKind kind, std::string_view name) const {
  return is_true_of_any(rules, [&](const Rule& rule) {
    return rule.kind == kind && std::count(rule.words.begin(), rule.words.end(), name) > 0;
  });
}

std::vector<DrawnPiece> Drawing::pieces() const {
  std::vector<DrawnPiece> pieces;
  std::unordered_map<NameId, std::size_t> index;
  start.for_each_name([&](Cell cell, NameId name) {
    if (!index.contains(name) || is_named_in(RuleKind::Tiles, names[name])) {
      index[name] = pieces.size();
      pieces.push_back({name});
    }
    pieces[index[name]].cells.push_back(cell);
  });
  return pieces;
}

void Drawing::draw_goal(const DrawnPiece& piece, Offset shift) {
  goal = {Grid<DrawnCell>(start.cells.size()), start.rows};
  for (const Cell cell : piece.cells) goal->cells[cell + shift].name = piece.name;
}

LoadedPuzzle puzzle_from(Drawing drawing, const ReadOptions& options) {
  return PuzzleBuilder(std::move(drawing), options).build();
}

}  // namespace sliding_block
