#include "output/json.h"

#include "output/scene.h"
#include "puzzle/names.h"
#include "system/printable.h"

namespace sliding_block::output {
namespace {

constexpr int format_version = 1;

struct Quoted {
  std::string_view text;
};

Writer& operator<<(Writer& out, Quoted quoted) {
  out << '"';
  for (const char character : printable(quoted.text)) {
    if (character == '"' || character == '\\') out << '\\';
    out << character;
  }
  return out << '"';
}

Writer& operator<<(Writer& out, Cell cell) {
  return out << '[' << cell.row << ", " << cell.column << ']';
}

// An array on one line.
template <class Items, class WriteItem>
void write_row(Writer& out, const Items& items, WriteItem write_item) {
  std::string_view separator;
  out << '[';
  for (const auto& item : items) {
    out << separator;
    write_item(item);
    separator = ", ";
  }
  out << ']';
}

// An array with a line for each item.
template <class Items, class WriteItem>
void write_column(Writer& out, std::string_view indent, const Items& items, WriteItem write_item) {
  std::string_view separator = "\n";
  out << '[';
  for (const auto& item : items) {
    out << separator << indent << "  ";
    write_item(item);
    separator = ",\n";
  }
  if (!items.empty()) out << '\n' << indent;
  out << ']';
}

std::string_view status_of(const Report& report) {
  if (!report.searched) return "not_searched";
  if (report.solution) return "solved";
  return report.maximum_moves ? "unsolvable_within_maximum" : "unsolvable";
}

// Ends an object with the fields that pieces and goals have in common.
void write_place(Writer& out, const Shape& shape, Cell anchor) {
  out << R"(, "anchor": )" << anchor << R"(, "cells": )";
  write_row(out, shape.cells(), [&](Offset offset) { out << anchor + offset; });
  out << '}';
}

void write_puzzle(Writer& out, const Puzzle& puzzle) {
  const std::vector<std::string> names = piece_names(puzzle);
  std::vector<Cell> walls;
  for_each_cell(puzzle.size(), [&](Cell cell) {
    if (!puzzle.is_floor(cell)) walls.push_back(cell);
  });

  out << "{\n    \"height\": " << puzzle.size().height;
  out << ",\n    \"width\": " << puzzle.size().width;
  out << ",\n    \"walls\": ";
  write_row(out, walls, [&](Cell cell) { out << cell; });
  out << ",\n    \"pieces\": ";
  write_column(out, "    ", pieces_in_reading_order(puzzle), [&](PieceId piece) {
    out << R"({"name": )" << Quoted{names[index_of(piece)]};
    write_place(out, puzzle.shape_of(piece), puzzle.piece(piece).anchor);
  });
  out << ",\n    \"goals\": ";
  write_column(out, "    ", goals_in_reading_order(puzzle), [&](const Goal& goal) {
    out << R"({"piece": )";
    goal.piece ? out << Quoted{names[index_of(*goal.piece)]} : out << "null";
    write_place(out, puzzle.shape(goal.shape), goal.anchor);
  });
  out << "\n  }";
}

}  // namespace

void write_json(Writer& out, const Report& report) {
  const auto field = [&](std::string_view name) -> Writer& {
    return out << ",\n  \"" << name << "\": ";
  };
  const auto field_if = [&](bool is_known, std::string_view name, auto value) {
    is_known ? field(name) << value : field(name) << "null";
  };
  const bool is_solved = report.solution.has_value();

  out << "{\n  \"format_version\": " << format_version;
  write_row(field("files"), report.files, [&](const std::string& file) { out << Quoted{file}; });
  field("status") << Quoted{status_of(report)};
  field_if(report.searched, "metric", Quoted{name_of(report.metric)});
  field_if(report.maximum_moves.has_value(), "maximum_moves", report.maximum_moves.value_or(0));
  field_if(is_solved, "move_count", report.moves().size());
  field("proved_fewest") << (is_solved && report.proved_fewest ? "true" : "false");
  field_if(!is_solved && !report.reason.empty(), "reason", Quoted{report.reason});
  write_puzzle(field("puzzle"), report.puzzle);
  write_json_moves(field("moves"), report);
  out << "\n}\n";
}

void write_json_moves(Writer& out, const Report& report) {
  const std::vector<std::string> names = piece_names(report.puzzle);
  write_column(out, "  ", report.moves(), [&](const PlayedMove& played) {
    out << R"({"piece": ")" << names[index_of(played.piece)] << R"(", "from": )" << played.move.from
        << R"(, "to": )" << played.move.to << R"(, "route": )";
    write_row(out, played.route, [&](const Leg& leg) {
      out << R"({"direction": ")" << name_of(leg.direction) << R"(", "length": )" << leg.length
          << '}';
    });
    out << '}';
  });
}

}  // namespace sliding_block::output
