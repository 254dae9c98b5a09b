// What can be told about the pictures and the page without a browser: outlines, colours, sizes and
// the safety of names. programs/page/ looks at them in one.
#include <algorithm>
#include <random>

#include "input/read_puzzle.h"
#include "output/report.h"
#include "output/scene.h"
#include "output/tray_svg.h"
#include "support/check.h"
#include "support/reports.h"

using namespace sliding_block;
using namespace sliding_block::output;
using namespace sliding_block::test;

namespace {

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

// How often the loops go clockwise round a cell, counted on their upright sides to its left.
int windings(const std::vector<Loop>& loops, Cell cell) {
  int count = 0;
  for (const Loop& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Cell from = loop[i].point;
      const Cell to = loop[(i + 1) % loop.size()].point;
      if (from.column <= cell.column) count += (to.row <= cell.row) - (from.row <= cell.row);
    }
  }
  return count;
}

// The first block of a crowded tray, going to and fro an odd number of times.
Report shuttle(const Puzzle& puzzle, std::size_t count) {
  std::vector<Move> moves;
  for (Move move{{0, 1}, {0, 0}}; moves.size() < count; std::swap(move.from, move.to)) {
    moves.push_back(move);
  }
  return {.puzzle = puzzle, .solution = replay(puzzle, Metric::Step, moves)};
}

Puzzle crowded(int side) { return read_blocks(crowded_tray({side, side}), "1 1 0 0\n").puzzle; }

}  // namespace

TEST(an_outline_goes_once_round_exactly_the_covered_cells) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const Context context("round " + std::to_string(round));
    Grid<bool> covered({1 + round % 6, 1 + round % 7});
    for_each_cell(covered.size(), [&](Cell cell) { covered[cell] = random() % 3 != 0; });
    const std::vector<Loop> loops = outline_of(covered);
    for_each_cell(covered.size(),
                  [&](Cell cell) { CHECK_EQUAL(windings(loops, cell), covered[cell] ? 1 : 0); });
  }
}

TEST(an_l_is_one_loop_and_a_ring_is_two) {
  const Puzzle puzzle = read_one_file("5 3\nrrr_l\nr_rll\nrrr__\n\nrrr__\nr_r__\nrrr__\n").puzzle;
  CHECK_EQUAL(outline_of(puzzle.shape_of(PieceId{0})).size(), 2U);
  const std::vector<Loop> l = outline_of(puzzle.shape_of(PieceId{1}));
  CHECK_EQUAL(l.size(), 1U);
  CHECK_EQUAL(l.front().size(), 6U);
  CHECK_EQUAL(windings(l, {1, -1}), 1);
}

TEST(goal_pieces_are_strong_and_match_their_goals) {
  const Puzzle puzzle = read_one_file("4 1\nabc_\n\n_a_c\n").puzzle;
  const Scene scene(puzzle);
  CHECK(scene.pieces[0].colour.is_strong && !scene.pieces[1].colour.is_strong);
  CHECK(scene.goals[0].colour == scene.pieces[0].colour &&
        scene.goals[1].colour == scene.pieces[2].colour);
  CHECK(scene.goals[0].colour != scene.goals[1].colour);
}

TEST(the_order_of_the_lines_never_shows) {
  const Puzzle one = read_blocks("2 3\n1 1 0 0\n2 1 0 1\n", "1 1 1 0\n2 1 0 2\n").puzzle;
  Puzzle other = read_blocks("2 3\n2 1 0 1\n1 1 0 0\n", "2 1 0 2\n1 1 1 0\n").puzzle;
  std::reverse(other.pieces.begin(), other.pieces.end());
  std::reverse(other.goals.begin(), other.goals.end());
  using enum OutputKind;
  for (const OutputKind kind : {Frames, Moves, Short, Json, Svg, Html}) {
    CHECK_EQUAL(written(kind, report_on(one)), written(kind, report_on(other)));
  }
}

TEST(names_from_outside_stay_text) {
  const std::string name = "<b>&\"x</script>{{moves}}\x1b\xff.txt";
  const std::string_view markup = R"(&lt;b&gt;&amp;&quot;x&lt;/script&gt;{{moves}}\x1b\xff.txt)";
  const Puzzle puzzle = crowded(2);
  Report solved = shuttle(puzzle, 1);
  solved.files = {name};
  solved.title = name;
  const Report unsolvable{.puzzle = puzzle, .reason = name};
  for (const OutputKind kind : {OutputKind::Svg, OutputKind::Html}) {
    for (const std::string& text : {written(kind, solved), written(kind, unsolvable)}) {
      CHECK_CONTAINS(text, markup);
      CHECK_EQUAL(occurrences(text, "<b>") + occurrences(text, "\x1b"), 0U);
    }
  }
  CHECK_CONTAINS(written(OutputKind::Json, solved),
                 R"(["<b>&\"x</script>{{moves}}\\x1b\\xff.txt"])");
  CHECK_CONTAINS(drawn(OutputKind::Frames, puzzle, name),
                 R"(<b>&"x</script>{{moves}}\x1b\xff.txt: )");
}

TEST(each_format_gives_its_title) {
  for (const std::string puzzle : {"2 1\na_\n\n_a\n", "a_\n__\n\n_a\n__\n", "1 2\n0 3\n",
                                   "............XX......................\n"}) {
    const Context context(puzzle);
    CHECK_EQUAL(read_one_file(puzzle).title, "");
    CHECK_EQUAL(read_one_file("# The box, no. 2 #\n\n" + puzzle).title, "The box, no. 2");
  }
  CHECK_EQUAL(read_blocks("A \"small\" tray\n1 2\n1 1 0 0\n", "1 1 0 1\n").title,
              "A \"small\" tray");
  CHECK_EQUAL(read_one_file("Start:\n2 1\na_\n\n_a\n").title, "");
}

TEST(a_heading_is_the_title_or_else_the_names_of_the_files) {
  using Files = std::vector<std::string>;
  CHECK_EQUAL(title_of("The box", Files{"a/box.txt"}), "The box");
  CHECK_EQUAL(title_of("", Files{"a/long/way/box.init", "box.goal"}), "box.init and box.goal");
  CHECK_EQUAL(title_of("", Files{"-", "a/box.goal"}), "box.goal");
  CHECK_EQUAL(title_of("", Files{"/dev/fd/63"}), "Sliding-block puzzle");
  CHECK(title_of(std::string(500, 'a'), {}).size() < 100);
  for (const OutputKind kind : {OutputKind::Svg, OutputKind::Html}) {
    const std::string text = drawn(kind, crowded(2), "a/long/way/box.txt");
    CHECK_CONTAINS(text, ">box.txt<");
    CHECK_CONTAINS(text, "No solution was searched for.");
  }
}

TEST(from_afar_a_lone_empty_cell_is_drawn_as_floor) {
  const std::string tray = crowded_tray({100, 100});
  const Puzzle puzzle = read_blocks(tray, tray.substr(tray.find('\n') + 1)).puzzle;
  const std::string text = written(OutputKind::Html, shuttle(puzzle, 2));
  CHECK_EQUAL(occurrences(text, "class=\"gaps lone\""), 1U);
  CHECK_EQUAL(occurrences(text, " lesser\""), 0U);
}

TEST(a_storyboard_has_a_numbered_frame_and_an_arrow_for_each_move) {
  const std::string text = written(OutputKind::Svg, shuttle(crowded(4), 889));
  CHECK_EQUAL(occurrences(text, "class=\"arrow\""), 889U);
  CHECK_EQUAL(occurrences(text, ">a right</text>"), 444U);
  CHECK_CONTAINS(text, ">889</text>");
  CHECK_CONTAINS(text, "Solved in 889 moves; fewer may do.");
}

TEST(a_storyboard_of_a_large_tray_shows_close_ups_and_stops_somewhere) {
  const Puzzle puzzle = crowded(100);
  const std::string brief = written(OutputKind::Svg, shuttle(puzzle, 101));
  CHECK_CONTAINS(brief, ">101, from (0, 1)</text>");
  CHECK(brief.size() < 1'000'000);
  const std::string endless = written(OutputKind::Svg, shuttle(puzzle, 50'001));
  CHECK_CONTAINS(endless, "stops here, 48001 moves short. Use -output html");
  CHECK(endless.size() < 20'000'000);
}

TEST(a_move_adds_about_as_much_to_the_page_of_a_large_tray_as_to_a_small_one) {
  const auto growth = [](const Puzzle& puzzle) {
    return written(OutputKind::Html, shuttle(puzzle, 901)).size() -
           written(OutputKind::Html, shuttle(puzzle, 101)).size();
  };
  CHECK(10 * growth(crowded(100)) < 11 * growth(crowded(2)));
}

TEST(a_tile_that_is_named_for_a_colour_has_it) {
  const Puzzle puzzle = read_one_file("WQB_\n\n_WQB\n\ntiles: W Q B\n").puzzle;
  const Scene scene(puzzle);
  CHECK(scene.pieces[0].colour == Colour{false, 4} && scene.pieces[2].colour == Colour{true, 1});
  CHECK(scene.pieces[1].colour == Colour{true, 0});
}

TEST(without_moves_the_picture_says_why) {
  const Puzzle puzzle = crowded(2);
  const Report none{.puzzle = puzzle, .maximum_moves = 1, .reason = "it is stuck"};
  CHECK_CONTAINS(written(OutputKind::Svg, none), ">Cannot be solved in at most 1 move.<");
  CHECK_CONTAINS(written(OutputKind::Svg, none), ">It is stuck.<");
  CHECK_CONTAINS(
      written(OutputKind::Svg, {.puzzle = puzzle, .solution = std::vector<PlayedMove>{}}),
      ">Solved in 0 moves");
}
