// What every form but the block format is translated into: a Drawing for the core's reader, the
// rules, and where in the file each row stands. `puzzle_from` makes the puzzle.
#pragma once

#include <deque>

#include "core/formats.h"
#include "input/document.h"

namespace sliding_block {

struct Sketch {
  // Makes an empty tray of this size.
  Sketch(const Document& document, Size size, Rows title_lines);

  // Turns the cells with this name into empty ones or walls, in both grids. Returns whether the
  // start had any.
  bool replace(std::string_view name, std::string_view terrain);

  // Applies the rules `tiles:`, `empty:` and `wall:`. Throws InputError.
  void apply_cell_rules();

  // Throws InputError if a name has anything but letters and digits.
  void check_names() const;

  bool has(std::string_view cell) const { return drawing.start.count(cell) > 0; }
  std::vector<Figure> pieces() const { return figures_in(drawing.start, drawing); }

  // Gives the piece a goal, this far from its start.
  void draw_goal(const Figure& piece, Offset shift);

  // Adds a rule that the form implies.
  void add_rule(RuleKind kind) { rules.push_back({kind, start_rows.front()}); }

  void note(const std::string& text, Cell at = {}) {
    notes.push_back(start_rows[at.row].located(text));
  }

  Drawing drawing;
  std::vector<Row> start_rows;
  std::vector<Row> goal_rows;  // empty if there is no goal grid
  std::vector<Cell> gates;
  Rules rules;
  Format format = Format::Ascii;
  std::vector<std::string> notes;
  std::string title;
  std::deque<std::string> own_text;  // for names and rules that are not in the file
};

// Throws InputError.
LoadedPuzzle puzzle_from(Sketch& sketch);

}  // namespace sliding_block
