#include "input/sketch.h"

#include "input/title.h"
#include "puzzle/components.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

// The tiles of a name get a colour only if the goal has some of them.
void check_tiles(Sketch& sketch) {
  std::map<std::string_view, std::array<int, 2>> counts;  // in the start and in the goal
  Drawing& drawing = sketch.drawing;
  if (drawing.tiles.empty()) return;
  for_each_cell(drawing.start.size(), [&](Cell cell) {
    ++counts[drawing.start[cell]][0];
    ++counts[drawing.goal[cell]][1];
  });
  for (auto& [name, colour] : drawing.tiles) {
    const auto [have, want] = counts[name];
    if (want == 0) colour = ColourId::None;
    if (want <= have) continue;
    throw sketch.goal_rows.back().error("the goal has " + counted(want, "tile") + " of " +
                                        quote(name) + ", and the start only " +
                                        std::to_string(have));
  }
}

Puzzle drawn_puzzle(const Sketch& sketch) try {
  return puzzle_from(sketch.drawing);
} catch (const DrawingError& error) {
  const Drawing& drawing = sketch.drawing;
  const std::string_view name = drawing.goal[error.cell];
  const bool may_be_tiles = Drawing::is_name(name) && drawing.start[error.cell] != Drawing::wall &&
                            drawing.start.count(name) == drawing.goal.count(name);
  throw sketch.goal_rows[error.cell.row].error(
      error.cause + (may_be_tiles ? ", or if each cell is a tile, add the rule " +
                                        quote("tiles: " + std::string(name))
                                  : ""));
}

// The rules can bring only two flaws: a piece without a goal on a gate, and a goal line that
// overlaps another goal.
InputError error_for(const Flaw& flaw, const Sketch& sketch, const Puzzle& puzzle) {
  const std::string place = row_and_column(flaw.cell);
  for (const Rule& rule : sketch.rules) {
    if (flaw.stage == Stage::Start || rule.kind != RuleKind::Goal) continue;
    for (const std::size_t goal : {flaw.culprit, flaw.earlier}) {
      if (GoalNames(puzzle).of(puzzle.goals[goal]) == rule.words.front())
        return rule.error("overlaps the goal of another piece at " + place);
    }
  }
  return sketch.start_rows[flaw.cell.row].error("piece " + quote(sketch.drawing.start[flaw.cell]) +
                                                " starts on the gate at " + place +
                                                ", which only a piece with a goal may enter");
}

void note_detached_pieces(Sketch& sketch, const Puzzle& puzzle) {
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    const Piece& piece = puzzle.pieces[i];
    if (puzzle.shape(piece.shape).is_rectangle()) continue;
    std::vector<Cell> cells;
    for (const Offset offset : puzzle.shape(piece.shape).cells())
      cells.push_back(piece.anchor + offset);
    const std::vector<std::vector<Cell>> parts = components_of(cells);
    if (parts.size() == 1) continue;
    sketch.note(
        "the cells of piece " + quote(puzzle.names[i]) + " do not all touch, but they move " +
            "together; if each is a piece, add the line " + quote("tiles: " + puzzle.names[i]) +
            ", and otherwise give each piece its own letter",
        parts[1].front());
  }
}

}  // namespace

Sketch::Sketch(const Document& document, Size size, Rows title_lines)
    : drawing{Grid(size, Drawing::empty), Grid(size, Drawing::empty)},
      rules(document.rules),
      title(add_title(title_lines, notes)) {}

bool Sketch::replace(std::string_view name, std::string_view terrain) {
  const bool had_any = has(name);
  for_each_cell(drawing.start.size(), [&](Cell cell) {
    if (drawing.start[cell] == name) drawing.start[cell] = terrain;
    if (drawing.goal[cell] == name) drawing.goal[cell] = terrain;
  });
  return had_any;
}

// A colour is the number of its name, in the order in which the names first occur. Checkpoints
// depend on that.
void Sketch::apply_cell_rules() {
  using enum RuleKind;
  if (!has_rule(rules, Tiles) && !has_rule(rules, Empty) && !has_rule(rules, Wall)) return;
  std::map<std::string_view, ColourId> colours;
  for (const auto* grid : {&drawing.start, &drawing.goal}) {
    for (const Figure& one : figures_in(*grid, {}))
      colours.emplace(one.name, ColourId(colours.size() + 1));
  }
  std::map<std::string_view, std::string_view> terrains;
  for (const Rule& rule : rules) {
    if (rule.kind != Tiles && rule.kind != Empty && rule.kind != Wall) continue;
    for (const std::string_view name : rule.words) {
      const std::string_view terrain = rule.kind == Wall ? Drawing::wall : Drawing::empty;
      if (!colours.contains(name)) throw rule.unknown(name);
      if (rule.kind == Tiles) {
        drawing.tiles[name] = colours[name];
      } else if (terrains.emplace(name, terrain).first->second != terrain) {
        throw rule.error("and another line make " + quote(name) + " both a wall and empty");
      }
    }
  }
  for_each_cell(drawing.start.size(), [&](Cell cell) {
    for (std::string_view* const name : {&drawing.start[cell], &drawing.goal[cell]}) {
      if (terrains.contains(*name)) *name = terrains[*name];
    }
  });
}

void Sketch::check_names() const {
  for (const auto& [grid, rows] :
       {std::pair{&drawing.start, &start_rows}, {&drawing.goal, &goal_rows}}) {
    for_each_cell(grid->size(), [&, cells = grid, lines = rows](Cell cell) {
      const std::string_view name = (*cells)[cell];
      if (!Drawing::is_name(name) || is_true_of_all(name, is_name_symbol)) return;
      const Row& row = (*lines)[cell.row];
      throw row.error(
          quote(name) + " in " + row.quoted() + " is not a cell; name a piece with A to Z, " +
          "a to z and 0 to 9, and write _ for an empty cell, # for a wall, = for a gate, " +
          "and // before a comment");
    });
  }
}

void Sketch::draw_goal(const Figure& piece, Offset shift) {
  goal_rows = start_rows;
  for (const Cell cell : piece.cells) drawing.goal[cell + shift] = piece.name;
}

LoadedPuzzle puzzle_from(Sketch& sketch) {
  sketch.check_names();
  check_tiles(sketch);
  Puzzle puzzle = drawn_puzzle(sketch);
  for (const Cell gate : sketch.gates) {
    if (!puzzle.is_floor(gate)) {
      throw sketch.goal_rows[gate.row].error("the goal has a gate at " + row_and_column(gate) +
                                             " and the start has a wall");
    }
    puzzle.tray[gate] = Terrain::Gate;
  }
  if (sketch.format == Format::RushHour) puzzle.metric = Metric::Slide;
  apply_rules(sketch.rules, puzzle);
  if (const std::optional<Flaw> flaw = find_flaw(puzzle)) throw error_for(*flaw, sketch, puzzle);
  note_detached_pieces(sketch, puzzle);
  return {.puzzle = std::move(puzzle),
          .format = sketch.format,
          .notes = std::move(sketch.notes),
          .has_goal = !sketch.goal_rows.empty() || has_rule(sketch.rules, RuleKind::Goal),
          .title = sketch.title,
          .is_free_by_rule = has_rule(sketch.rules, RuleKind::Freely)};
}

}  // namespace sliding_block
