// Reports to test the outputs with, and what each output makes of them.
#pragma once

#include <string>

#include "core/position.h"
#include "naive/naive_search.h"
#include "output/output.h"

namespace sliding_block::test {

// With the canonical solution, if there is one.
inline Report report_on(const Puzzle& puzzle, Metric metric = Metric::Step) {
  Report report{.puzzle = puzzle, .files = {"puzzle.txt"}, .metric = metric};
  if (const auto moves = naive_search(puzzle, metric).moves) {
    report.solution = replay(puzzle, metric, *moves);
    report.proved_fewest = true;
  }
  return report;
}

inline std::string written(OutputKind kind, const Report& report) {
  std::string text;
  Writer out(text);
  write_report(out, kind, report);
  return text;
}

inline std::string drawn(OutputKind kind, const Puzzle& puzzle,
                         const std::string& file = "puzzle.txt") {
  return written(kind, {.puzzle = puzzle, .files = {file}, .searched = false});
}

// A block-format tray that is full of 1x1 blocks but for its top left cell.
inline std::string crowded_tray(Size size) {
  std::string text = std::to_string(size.height) + ' ' + std::to_string(size.width) + '\n';
  for_each_cell(size, [&](Cell cell) {
    if (cell == Cell{}) return;
    text += "1 1 " + std::to_string(cell.row) + ' ' + std::to_string(cell.column) + '\n';
  });
  return text;
}

}  // namespace sliding_block::test
