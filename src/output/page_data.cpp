#include "output/page_data.h"

#include <map>
#include <vector>

#include "output/json_text.h"
#include "puzzle/kinds.h"
#include "puzzle/names.h"

namespace sliding_block::output {
namespace {

// Unlike Quoted it keeps line ends, and it cannot close the <script>.
struct ScriptText {
  std::string_view text;
};

Writer& operator<<(Writer& out, ScriptText script) {
  out << '"';
  for (const char character : script.text) {
    switch (character) {
      case '\n': out << "\\n"; break;
      case '<': out << "\\u003c"; break;
      case '"':
      case '\\': out << '\\' << character; break;
      default: out << character;
    }
  }
  return out << '"';
}

std::string_view layout_name(FileForm form) {
  switch (form) {
    case FileForm::BlockSizes: return "sizes";
    case FileForm::BlockCorners: return "corners";
    case FileForm::RushHour: return "board";
    default: return "grid";
  }
}

void write_terrain(Writer& out, const Puzzle& puzzle) {
  out << '"';
  for_each_cell(puzzle.size(), [&](Cell cell) { out << "_=#"[index_of(puzzle.tray[cell])]; });
  out << '"';
}

void write_shape(Writer& out, const LabelledShape& labelled) {
  write_row(out, labelled.shape->parts(), [&](const Rectangle& part) {
    out << '[' << part.corner.rows << ',' << part.corner.columns << ',' << part.size.height << ','
        << part.size.width << ']';
  });
}

// A tray may hold a million pieces, so each is a list and not an object.
void write_pieces_and_goals(Writer& out, const Scene& scene) {
  const Puzzle& puzzle = scene.puzzle;
  const Kinds kinds(puzzle);
  // Numbered as they are met, so that the order of a file's lines does not show.
  std::vector<int> numbers(kinds.rules.size());
  int count = 0;
  const auto write_place = [&](KindId kind, Cell anchor) {
    int& number = numbers[index_of(kind)];
    if (number == 0) number = ++count;
    out << '[' << number << ',' << anchor.row << ',' << anchor.column;
  };
  write_row(out << ",\n\"pieces\": ", pieces_in_reading_order(puzzle), [&](PieceId piece) {
    const Sprite& sprite = scene.pieces[scene.rank_of(piece)];
    const auto [horizontal, vertical, passes_gates] = sprite.mobility;
    write_place(kinds.of(piece), sprite.anchor);
    out << ',' << index_of(sprite.shape) << ",\"" << (horizontal ? "h" : "")
        << (vertical ? "v" : "") << (passes_gates ? "=" : "") << "\"]";
  });
  std::map<Cell, KindId> goals;
  for (std::size_t i = 0; i < puzzle.goals.size(); ++i)
    goals[puzzle.goals[i].anchor] = kinds.by_goal[i];
  write_row(out << ",\n\"goals\": ", goals, [&](const auto& goal) {
    write_place(goal.second, goal.first);
    out << ']';
  });
}

}  // namespace

void write_page_data(Writer& out, const Report& report, const Scene& scene) {
  const Size size = report.puzzle.size();
  const Resumption& resumption = report.resumption;
  out << R"({"metric": ")" << name_of(report.metric) << R"(", "hasGoal": )"
      << truth(report.has_goal) << R"(, "isFewest": )"
      << truth(report.solution && report.proved_fewest) << R"(, "height": )" << size.height
      << R"(, "width": )" << size.width;
  write_terrain(out << ",\n\"terrain\": ", report.puzzle);
  write_row(out << ",\n\"shapes\": ", scene.shapes,
            [&](const LabelledShape& shape) { write_shape(out, shape); });
  write_pieces_and_goals(out, scene);
  out << ",\n\"file\": {\"name\": " << ScriptText{resumption.name} << R"(, "layout": ")"
      << layout_name(resumption.form) << R"(", "head": )" << ScriptText{resumption.round_start.head}
      << R"(, "tail": )" << ScriptText{resumption.round_start.tail} << R"(, "command": )"
      << ScriptText{resumption.command} << "}}";
}

}  // namespace sliding_block::output
