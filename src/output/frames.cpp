#include "output/frames.h"

#include <algorithm>
#include <unordered_map>

#include "output/report.h"
#include "puzzle/names.h"
#include "puzzle/position.h"

namespace sliding_block::output {
namespace {

// The text of one frame. It is kept from move to move, so that only the cells of the moved piece
// need to be rewritten. If any name is longer than one character, the names are right-aligned and
// the cells are separated by spaces:
//
//     ****        ** ** ** **
//     *bc*        **  9 10 **
//     *a_*        ** 11 __ **
//     ****        ** ** ** **
class Frame {
 public:
  Frame(const Puzzle& puzzle, const std::vector<std::string>& names)
      : puzzle_(puzzle),
        names_(names),
        width_(width_of_names(names)),
        pitch_(width_ == 1 ? 1 : width_ + 1),
        line_length_((puzzle.size().width + 1) * pitch_ + width_ + 1) {
    const Size with_rim{puzzle.size().height + 2, puzzle.size().width + 2};
    for_each_cell(with_rim, [&](Cell cell) {
      if (cell.column > 0) text_.append(pitch_ - width_, ' ');
      text_.append(width_, symbol_at(cell + Offset{-1, -1}));
      if (cell.column == with_rim.width - 1) text_ += '\n';
    });
    for (std::size_t i = 0; i < names.size(); ++i) {
      draw_piece(static_cast<PieceId>(i), puzzle.pieces[i].anchor);
    }
  }

  void play(const PlayedMove& played) {
    puzzle_.shape_of(played.piece).for_each_cell_at(played.move.from, [&](Cell cell) {
      std::fill_n(field_of(cell), width_, symbol_at(cell));
    });
    draw_piece(played.piece, played.move.to);
  }

  const std::string& text() const { return text_; }

 private:
  char symbol_at(Cell cell) const {
    if (!puzzle_.is_floor(cell)) return '*';
    return puzzle_.is_gate(cell) ? '=' : '_';
  }

  char* field_of(Cell cell) {
    return &text_[(cell.row + 1) * line_length_ + (cell.column + 1) * pitch_];
  }

  void draw_piece(PieceId piece, Cell anchor) {
    const std::string& name = names_[index_of(piece)];
    const std::string field = std::string(width_ - name.size(), ' ') + name;
    puzzle_.shape_of(piece).for_each_cell_at(
        anchor, [&](Cell cell) { field.copy(field_of(cell), width_); });
  }

  const Puzzle& puzzle_;
  const std::vector<std::string>& names_;
  std::size_t width_;  // of a cell, in characters
  std::size_t pitch_;  // the distance from one cell to the next
  std::size_t line_length_;
  std::string text_;
};

void write_first_line(Writer& out, const Report& report) {
  if (report.solution) {
    out << "Puzzle can be solved in " << report.moves().size() << " moves:\n";
    return;
  }
  out << "Puzzle cannot be solved";
  if (report.maximum_moves) out << " with <= " << *report.maximum_moves << " moves";
  out << ".\n";
}

void write_short_line(Writer& out, const std::vector<std::string>& names,
                      std::span<const PlayedMove> moves) {
  std::unordered_map<std::string_view, int> bearers;
  for (const std::string& name : names) ++bearers[name];
  for (const PlayedMove& played : moves) {
    const std::string& name = names[index_of(played.piece)];
    out << (&played == moves.data() ? "" : " ") << name;
    if (bearers[name] > 1) out << '@' << played.move.from.row << ',' << played.move.from.column;
    if (name.size() > 1 && name.find_first_not_of("0123456789") != std::string::npos) out << ':';
    for (const Leg& leg : played.route) {
      out << "ULRD"[index_of(leg.direction)];
      if (leg.length > 1) out << leg.length;
    }
  }
  out << '\n';
}

}  // namespace

void write_frames(Writer& out, const Report& report) {
  write_first_line(out, report);
  if (!report.solution) return;
  const std::vector<std::string> names = piece_names(report.puzzle);
  Frame frame(report.puzzle, names);
  out << frame.text();
  for (const PlayedMove& played : report.moves()) {
    frame.play(played);
    out << "Move piece '" << names[index_of(played.piece)] << "' " << route_in_words(played.route)
        << '\n'
        << frame.text();
  }
}

void write_move_list(Writer& out, const Report& report) {
  if (!report.solution) out << "No solution\n";
  for (const PlayedMove& played : report.moves()) {
    Cell from = played.move.from;
    for (const Leg& leg : played.route) {
      const Cell to = from + leg.offset();
      out << from.row << ' ' << from.column << ' ' << to.row << ' ' << to.column << '\n';
      from = to;
    }
  }
}

void write_short_notation(Writer& out, const Report& report) {
  write_first_line(out, report);
  if (!report.solution) return;
  const std::vector<std::string> names = piece_names(report.puzzle);
  if (!report.solutions) return write_short_line(out, names, report.moves());
  for (const std::vector<Move>& moves : *report.solutions)
    write_short_line(out, names, replay(report.puzzle, report.metric, moves));
}

}  // namespace sliding_block::output
