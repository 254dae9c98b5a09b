// The block format: what it means, the forms in which it may come, and what it refuses.
#include "input/read_puzzle.h"
#include "support/check.h"
#include "support/reading.h"
#include "support/saved_forms.h"

namespace sliding_block {
namespace {

using namespace std::string_literals;

constexpr const char* init = "2 3\n2 1 0 0\n1 2 1 1\n";
constexpr const char* goal = "1 2 0 1\n";
constexpr const char* meaning = "2x3 | 0,0+1,0 1,1+1,2 | 0,1+0,2";

std::string read(const std::string& start, const std::string& end,
                 const ReadOptions& options = {}) {
  return test::summary(read_blocks(start, end, options).puzzle);
}

std::string error(const std::string& start, const std::string& end,
                  const ReadOptions& options = {}) {
  return test::message_of<InputError>([&] { read_blocks(start, end, options); });
}

TEST(saved_forms_mean_the_same) {
  for (const test::SavedForm& form : test::saved_forms(init)) {
    const test::Context context(form.name);
    CHECK_EQUAL(read(form.bytes, goal), meaning);
    CHECK_EQUAL(read_blocks(form.bytes, goal).notes.size(), form.title_lines);
  }
  for (const test::SavedForm& form : test::saved_forms(goal)) {
    const test::Context context(form.name);
    CHECK_EQUAL(read(init, form.bytes), meaning);
  }
}

TEST(line_order_leaves_no_trace) {
  const Puzzle first = read_blocks(init, "2 1 0 0\n1 2 0 1\n").puzzle;
  const Puzzle second = read_blocks("2 3\n1 2 1 1\n2 1 0 0\n", "1 2 0 1\n2 1 0 0\n").puzzle;
  CHECK_EQUAL(test::summary(first), test::summary(second));
  CHECK(first.shapes == second.shapes);
}

TEST(corners_are_read_where_sizes_are_invalid) {
  const LoadedPuzzle loaded = read_blocks("2 3\n0 0 1 0\n1 1 1 2\n", "0 1 0 2\n");
  CHECK_EQUAL(test::summary(loaded.puzzle), meaning);
  CHECK_EQUAL(loaded.notes.size(), 1U);
  CHECK_CONTAINS(loaded.notes[0], "top left bottom right");
}

TEST(sizes_win_where_both_are_valid_unless_corners_are_forced) {
  CHECK_EQUAL(read("3 3\n1 1 1 2\n", "1 1 2 2\n"), "3x3 | 1,2 | 2,2");
  const LoadedPuzzle forced = read_blocks("3 3\n1 1 1 2\n", "2 1 2 2\n", {BlockForm::Corners});
  CHECK_EQUAL(test::summary(forced.puzzle), "3x3 | 1,1+1,2 | 2,1+2,2");
  CHECK(forced.notes.empty());
  CHECK_CONTAINS(error("2 3\n0 0 1 0\n", "", {BlockForm::Size}), "init:2: block '0 0 1 0'");
}

TEST(a_flaw_is_told_in_the_form_that_was_meant) {
  CHECK_CONTAINS(error("2 3\n0 0 1 0\n1 0 1 2\n", ""),
                 "init:3: block '1 0 1 2' (top left bottom right) overlaps");
}

TEST(a_goal_may_ask_for_blocks_that_the_tray_lacks) {
  CHECK_EQUAL(read("1 2\n1 1 0 0\n", "1 2 0 0\n"), "1x2 | 0,0 | 0,0+0,1");
}

TEST(an_empty_goal_and_a_goals_title_get_notes) {
  CHECK_CONTAINS(read_blocks(init, "\n").notes.at(0), "the goal is empty");
  CHECK_CONTAINS(read_blocks(init, "Exit\n"s + goal).notes.at(0),
                 "goal:1: 'Exit' is taken as a title");
}

TEST(a_mistyped_first_goal_is_no_title) {
  for (const char* line : {"1 2 O 1", "1 2 0", "1 2 0 1 the long one", "goal 1 2 0 1", "1-2-0-1"}) {
    CHECK_CONTAINS(error(init, line + "\n2 1 0 0\n"s),
                   "goal:1: expected 'height width row column' but found '"s + line);
  }
  CHECK_CONTAINS(error(init, "Some words\n"), "goal: no numbers follow 'Some words'");
}

TEST(numbers_may_have_a_sign_and_leading_zeros) {
  CHECK_EQUAL(read(init, "+1 0000000000002 -0 01\n"), meaning);
  for (const char* line : {"1 2 - 0 1", "1 2 0-1", "1 2 0 -", "1 2 0 --1", "1 2 0 1000000000"}) {
    CHECK_CONTAINS(error(init, line), "goal:1: expected");
  }
}

TEST(bad_lines) {
  CHECK_CONTAINS(
      error(init + "1 1 0\n"s, goal),
      "init:4: expected 'height width row column' but found '1 1 0', which is 3 numbers");
  CHECK_CONTAINS(error(init + "1 1 0 1 7\n"s, goal), "which is 5 numbers");
  CHECK_CONTAINS(error(init + "1 1 0 1.5\n"s, goal), "'1.5' is not a whole number");
  CHECK_CONTAINS(error(init, "1 1 0 4294967296\n"), "the number '4294967296' is too large");
}

TEST(flaws) {
  CHECK_EQUAL(
      error(init + "\n1 1 1 0\n"s, goal),
      "init:5: block '1 1 1 0' (height width row column) overlaps another at row 1, column 0: "
      "'2 1 0 0' of line 2; move or remove one of them");
  CHECK_CONTAINS(error(init, goal + "1 1 0 2\n"s), "goal:2: goal block '1 1 0 2'");
  CHECK_CONTAINS(error(init + "0 1 0 1\n"s, goal), "has a height or width below 1");
  CHECK_CONTAINS(error(init + "1 1 -1 1\n"s, goal), "reaches outside the tray");
  CHECK_CONTAINS(error(init + "999999999 999999999 -999999999 999999999\n"s, goal), "outside");
  CHECK_EQUAL(error(init, "1 2 0 2\n"),
              "goal:1: goal block '1 2 0 2' (height width row column) reaches outside the tray, "
              "whose rows are 0 to 1 and columns 0 to 2");
  CHECK_CONTAINS(error("1 1\n1 1 0 0\n1 1 0 0\n1 1 0 0\n", ""), "init:3: block '1 1 0 0'");
}

TEST(a_goal_file_may_repeat_the_size_of_the_tray) {
  const LoadedPuzzle loaded = read_blocks("2 3\n1 2 0 0\n", "The goal\n2 3\n1 2 1 1\n");
  CHECK_EQUAL(test::summary(loaded.puzzle), "2x3 | 0,0+0,1 | 1,1+1,2");
  CHECK(loaded.notes == std::vector{"goal:1: 'The goal' is taken as a title"s});
}

TEST(an_init_file_alone_can_be_shown) {
  const LoadedPuzzle loaded =
      read_one_file("2 3\n1 2 0 0\n", {.lengthwise = true, .needs_goal = false});
  CHECK_EQUAL(test::summary(loaded.puzzle), "2x3 | 0,0+0,1h |");
  CHECK(loaded.format == Format::Blocks && !loaded.has_goal);
}

TEST(blocks_that_start_solved_for_being_alike_get_a_note) {
  const char* const tiles = "2 2\n1 1 0 0\n1 1 0 1\n1 1 1 0\n";
  CHECK_CONTAINS(read_blocks(tiles, "1 1 0 1\n1 1 0 0\n").notes.at(0),
                 "blocks of one size are alike");
  CHECK(read_blocks(tiles, "1 1 1 1\n").notes.empty());
}

TEST(blocks_take_no_rules) {
  for (const char* line : {"lengthwise\n", "metric: path\n", "Metric = path\n"})
    CHECK_CONTAINS(error(line + std::string(init), goal),
                   "is a rule, but the block format has none");
  CHECK_CONTAINS(error(init, goal, {.rules = {"metric: path"}}),
                 "-rule: the block format has no rules");
}

TEST(mix_ups) {
  CHECK_CONTAINS(error("3 2\n2 1 0 0\n1 2 1 1\n", goal),
                 "height and width seem swapped: try the tray size '2 3'");
  CHECK_CONTAINS(error(goal, init), "the files are in the wrong order");
  CHECK_CONTAINS(error(init, "9 9\n"), "goal:1: expected");
  CHECK_CONTAINS(error(init, "9 9\n"), "it must be the same as in INIT");
  CHECK_CONTAINS(error("2 1\n1_\n_1\n", goal), "if this is an ASCII puzzle");
}

}  // namespace
}  // namespace sliding_block
