#include "output/short_notation.h"

#include <unordered_map>

namespace sliding_block::output {
namespace {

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

void write_short_notation(Writer& out, const Report& report) {
  out << first_line(report.solution, report.maximum_moves);
  if (!report.solution) return;
  const std::vector<std::string> names = piece_names(report.puzzle);
  if (!report.solutions) return write_short_line(out, names, report.moves());
  for (const std::vector<Move>& moves : *report.solutions)
    write_short_line(out, names, replay(report.puzzle, report.metric, moves));
}

}  // namespace sliding_block::output
