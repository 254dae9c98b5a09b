// Frames, move lists, outlined drawings and JSON, byte for byte, and the writer beneath them.
#include <cstdio>
#include <memory>

#include "input/read_puzzle.h"
#include "puzzle/names.h"
#include "support/check.h"
#include "support/reading.h"
#include "support/reports.h"
#include "tester/judge.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

Puzzle corner_puzzle() { return read_one_file("3 2\na##\n___\n\n___\n__a\n").puzzle; }
Puzzle stuck_puzzle() { return read_one_file("2 1\nab\n\nba\n").puzzle; }

}  // namespace

TEST(frames_show_the_tray_after_each_move) {
  CHECK_EQUAL(written(OutputKind::Frames, report_on(corner_puzzle(), Metric::Slide)),
              "Puzzle can be solved in 2 moves:\n*****\n*a***\n*___*\n*****\n"
              "Move piece 'a' down\n*****\n*_***\n*a__*\n*****\n"
              "Move piece 'a' right 2\n*****\n*_***\n*__a*\n*****\n");
}

TEST(the_short_notation_has_all_moves_on_one_line) {
  const Puzzle corner = corner_puzzle();
  CHECK_EQUAL(written(OutputKind::Short, report_on(corner, Metric::Slide)),
              "Puzzle can be solved in 2 moves:\naD aR2\n");
  CHECK_EQUAL(written(OutputKind::Short, report_on(corner, Metric::Path)),
              "Puzzle can be solved in 1 moves:\naDR2\n");
  CHECK_EQUAL(written(OutputKind::Short, report_on(stuck_puzzle())), "Puzzle cannot be solved.\n");
  CHECK_EQUAL(written(OutputKind::Short, report_on(read_one_file("1 1\na\na\n").puzzle)),
              "Puzzle can be solved in 0 moves:\n\n");
}

TEST(the_short_notation_marks_the_end_of_every_sort_of_name) {
  const Puzzle puzzle =
      read_one_file(
          "11 1\nR R red red RD 2a 12 2 D _ _\n_ _ R R red red RD 2a 12 2 D\ntiles: R red\n")
          .puzzle;
  const std::string text = written(OutputKind::Short, report_on(puzzle, Metric::Slide));
  CHECK_EQUAL(text,
              "Puzzle can be solved in 9 moves:\nDR2 2R2 12R2 2a:R2 RD:R2 red@0,3:R2 red@0,2:R2 "
              "R@0,1R2 R@0,0R2\n");
  const Requirements strict{.question = {Metric::Slide}, .strict = AnswerForm::Frames};
  CHECK_EQUAL(judge(puzzle, {"solution", text}, strict).reason, "9 moves (slide metric)");
}

TEST(a_move_that_turns_is_one_frame_but_two_lines) {
  const Puzzle puzzle = corner_puzzle();
  const Report report = report_on(puzzle, Metric::Path);
  CHECK_CONTAINS(written(OutputKind::Frames, report), "in 1 moves:\n");
  CHECK_CONTAINS(written(OutputKind::Frames, report), "Move piece 'a' down, right 2\n");
  CHECK_EQUAL(written(OutputKind::Moves, report), "0 0 1 0\n1 0 1 2\n");
}

TEST(a_solved_start_is_one_frame_and_no_line) {
  const Puzzle puzzle = read_one_file("1 1\na\n\na\n").puzzle;
  CHECK_EQUAL(written(OutputKind::Frames, report_on(puzzle)),
              "Puzzle can be solved in 0 moves:\n***\n*a*\n***\n");
  CHECK_EQUAL(written(OutputKind::Moves, report_on(puzzle)), "");
}

TEST(no_solution_is_one_line) {
  const Puzzle puzzle = stuck_puzzle();
  Report report = report_on(puzzle);
  CHECK_EQUAL(written(OutputKind::Frames, report), "Puzzle cannot be solved.\n");
  report.maximum_moves = 0;
  CHECK_EQUAL(written(OutputKind::Frames, report), "Puzzle cannot be solved with <= 0 moves.\n");
  CHECK_EQUAL(written(OutputKind::Moves, report), "No solution\n");
}

TEST(blocks_have_letters_up_to_62_and_then_numbers) {
  Puzzle puzzle = read_blocks(crowded_tray({1, 63}), "1 1 0 0\n").puzzle;
  std::swap(puzzle.pieces.front(), puzzle.pieces.back());
  const std::vector<std::string> names = piece_names(puzzle);
  CHECK_EQUAL(names[61] + names[25] + names[26] + names[52] + names[0], "azA09");

  const Puzzle larger = read_blocks(crowded_tray({8, 8}), "1 1 0 0\n").puzzle;
  CHECK_CONTAINS(written(OutputKind::Frames, report_on(larger)),
                 "** 56 57 58 59 60 61 62 63 **\n"
                 "** ** ** ** ** ** ** ** ** **\n"
                 "Move piece '1' left\n"
                 "** ** ** ** ** ** ** ** ** **\n"
                 "**  1 __  2  3  4  5  6  7 **\n"
                 "**  8  9 10 11 12 13 14 15 **\n");
}

TEST(a_drawing_outlines_each_piece_and_names_each_part) {
  const Puzzle puzzle = read_one_file("5 3\nrrrt#\nr_raa\nrrrta\n\n_____\n___aa\n____a\n").puzzle;
  CHECK_EQUAL(drawn(OutputKind::Frames, puzzle),
              "puzzle.txt: 3 rows, 5 columns, 3 pieces.\n\n"
              "Start                    Goal\n"
              "+-----------+---+---+    +---------------+---+\n"
              "|     r     | t |###|    | .   .   .   . |###|\n"
              "|   +---+   +---+---+    |           +---+---+\n"
              "|   | . |   |   a   |    | .   .   . |   a   |\n"
              "|   +---+   +---+   |    |           +---+   |\n"
              "|           | t |   |    | .   .   .   . |   |\n"
              "+-----------+---+---+    +---------------+---+\n");
}

TEST(a_wide_drawing_puts_the_goal_below_and_has_room_for_long_names) {
  const std::string text =
      drawn(OutputKind::Moves, read_blocks(crowded_tray({2, 501}), "1 1 0 0\n").puzzle);
  CHECK_CONTAINS(text, "| 999|1000|1001|\n");
  CHECK_CONTAINS(text, "+\n\nGoal\n+----+--");
  CHECK_CONTAINS(text, "\n\nA goal without a name takes any piece of its shape.\n");
}

TEST(json_tells_the_puzzle_and_the_routes) {
  const std::string expected = R"({
  "format_version": 1,
  "files": ["puzzle.txt"],
  "status": "solved",
  "metric": "path",
  "maximum_moves": null,
  "move_count": 1,
  "proved_fewest": true,
  "reason": null,
  "puzzle": {
    "height": 2,
    "width": 3,
    "walls": [[0, 1], [0, 2]],
    "pieces": [
      {"name": "a", "anchor": [0, 0], "cells": [[0, 0]]}
    ],
    "goals": [
      {"piece": "a", "anchor": [1, 2], "cells": [[1, 2]]}
    ]
  },
  "moves": [
    {"piece": "a", "from": [0, 0], "to": [1, 2], "route": [{"direction": "down", "length": 1}, )"
                               R"({"direction": "right", "length": 2}]}
  ]
}
)";
  CHECK_EQUAL(written(OutputKind::Json, report_on(corner_puzzle(), Metric::Path)), expected);
}

TEST(json_has_every_field_whatever_the_status) {
  const Puzzle puzzle = stuck_puzzle();
  Report report = report_on(puzzle);
  report.reason = "no \"room\"";
  CHECK_CONTAINS(written(OutputKind::Json, report), R"(  "status": "unsolvable",
  "metric": "step",
  "maximum_moves": null,
  "move_count": null,
  "proved_fewest": false,
  "reason": "no \"room\"",
)");
  CHECK_CONTAINS(written(OutputKind::Json, report), "\"moves\": []\n}\n");
  report.maximum_moves = 7;
  CHECK_CONTAINS(written(OutputKind::Json, report), R"("status": "unsolvable_within_maximum")");
  CHECK_CONTAINS(written(OutputKind::Json, report), R"("maximum_moves": 7,)");
  CHECK_CONTAINS(drawn(OutputKind::Json, puzzle), "\"not_searched\",\n  \"metric\": null,");
}

TEST(the_writer_loses_nothing_where_its_buffer_ends) {
  std::string text;
  std::string expected;
  Writer out(text);
  for (int i = 0; i < 30'000; ++i) {
    const std::string word(i % 1000 == 0 ? 70'000 : i % 7, 'x');
    out << -i << ' ' << word;
    expected += std::to_string(-i) + ' ' + word;
  }
  out.flush();
  CHECK(text == expected);
}

TEST(a_failed_write_is_passed_on) {
  Writer out([](std::string_view /*text*/) { throw std::range_error("full"); });
  const auto write = [&] { write_report(out, OutputKind::Moves, report_on(corner_puzzle())); };
  CHECK_EQUAL(message_of<std::range_error>(write), "full");
}
