// The ASCII format: what it means, the forms in which it may come, and what it refuses.
#include "input/read_puzzle.h"
#include "support/check.h"
#include "support/reading.h"
#include "support/saved_forms.h"

namespace sliding_block {
namespace {

using namespace std::string_literals;
using test::replaced;

constexpr const char* sample = "3 2\n\nb_#\nbba\n\na__\n___\n";
constexpr const char* meaning = "2x3 #0,2 | b:0,0+1,0+1,1 a:1,2 | a:0,0";

std::string read(const std::string& text, const ReadOptions& options = {}) {
  return test::summary(read_one_file(text, options).puzzle);
}

std::string error(const std::string& text) {
  return test::message_of<InputError>([&] { read_one_file(text); });
}

TEST(saved_forms_mean_the_same) {
  for (const std::string& clean :
       {std::string(sample), "3 2\nb _ #\nb b a\na _ _\n_ _ _\n"s, "3 2\nb_# a__\nbba ___\n"s}) {
    for (const test::SavedForm& form : test::saved_forms(clean)) {
      const test::Context context(form.name + " of\n" + clean);
      CHECK_EQUAL(read(form.bytes), meaning);
      CHECK_EQUAL(read_one_file(form.bytes).notes.size(), form.title_lines);
    }
  }
}

TEST(walls_and_empty_cells_have_two_spellings_and_the_goal_may_repeat_walls) {
  CHECK_EQUAL(read("3 2\nb.*\nbba\na.#\n...\n"), meaning);
}

TEST(grids_may_stand_side_by_side) {
  for (const char* gap : {" ", "    ", "\t", "|", " | ", " -> ", " --> ", "=>", " → "}) {
    CHECK_EQUAL(read(replaced("3 2\nb_#@a__\nbba@___\n", "@", gap)), meaning);
    CHECK_EQUAL(read(replaced("3 2\nb _ #@a _ _\nb b a@_ _ _\n", "@", gap)), meaning);
  }
}

TEST(a_layout_that_fits_better_with_the_sides_swapped_is_refused) {
  CHECK_EQUAL(read("2 4\na_ __\n__ __\n__ __\n__ _a\n"), "4x2 | a:0,0 | a:3,1");
  CHECK_CONTAINS(error("4 2\na_ __\n__ __\n__ __\n__ _a\n"), "seem swapped");
  CHECK_EQUAL(read("2 1\na _\n_ a\n"), "1x2 | a:0,0 | a:0,1");
  CHECK_CONTAINS(error("1 2\na _\n_ a\n"), "seem swapped");
  CHECK_EQUAL(read("1 2\na | _\n_ | a\n"), "2x1 | a:0,0 | a:1,0");
}

TEST(interchangeable_goals_name_no_piece) {
  CHECK_EQUAL(read("3 1\nab_\n_ba\n", {.interchangeable = true}), "1x3 | a:0,0 b:0,1 | 0,1 0,2");
  CHECK_EQUAL(read_one_file("3 1\nab_\n_ba\n").puzzle.shapes.size(), 1U);
}

TEST(capitals_and_digits_are_pieces_of_their_own) {
  CHECK_EQUAL(read("4 1\naA1_\n___1\n"), "1x4 | a:0,0 A:0,1 1:0,2 | 1:0,3");
}

TEST(a_piece_in_parts_and_an_empty_goal_get_notes) {
  const LoadedPuzzle loaded = read_one_file("3 2\na__\n_a_\n___\n___\n");
  CHECK_EQUAL(test::summary(loaded.puzzle), "2x3 | a:0,0+1,1 |");
  CHECK_EQUAL(loaded.notes.size(), 2U);
  CHECK_CONTAINS(loaded.notes[0], "puzzle:3: the cells of piece 'a' do not all touch");
  CHECK_CONTAINS(loaded.notes[1], "puzzle: the goal is empty");
}

TEST(the_largest_tray_is_read) {
  std::string grid;
  for (int row = 0; row < longest_side; ++row) grid += std::string(longest_side, 'a') + '\n';
  const Puzzle puzzle = read_one_file("1000 1000\n" + grid + grid).puzzle;
  CHECK(puzzle.shapes == std::vector{Shape(Size{1000, 1000})});
}

TEST(bad_headers) {
  CHECK_CONTAINS(error(""), "puzzle: there is no grid in it");
  CHECK_CONTAINS(error("ab\nc_\n"), "puzzle:1: the goal is missing for the 2x2 grid");
  CHECK_CONTAINS(error("\n2*2\n"), "puzzle:2: expected 'width height' but found '2*2'");
  CHECK_CONTAINS(error("2 2 2\n"), "which is 3 numbers");
  CHECK_CONTAINS(error("2 2 small\n"), "'small' is not a whole number");
  CHECK_CONTAINS(error("4294967298 2\n"), "the number '4294967298' is too large");
  for (const char* header : {"0 2", "2 -1", "1001 1"}) {
    CHECK_CONTAINS(error(header), "'"s + header + "', but each side must be from 1 to 1000");
  }
  CHECK_EQUAL(
      error(replaced(sample, "3 2", "2 3")),
      "puzzle:1: width and height seem swapped in '2 3'; the width comes first, so write '3 2'");
}

TEST(bad_rows) {
  CHECK_CONTAINS(error(replaced(sample, "bba", "bb")),
                 "puzzle:4: row 'bb' has 2 cells instead of 3; write _");
  CHECK_CONTAINS(error(replaced(sample, "b_#", "b #")), "puzzle:3: row 'b #' has 2 cells");
  CHECK_CONTAINS(error(replaced(sample, "bba", "bb 10")),
                 "has 4 cells instead of 3; a cell is one character");
  CHECK_CONTAINS(error(replaced(sample, "bba", "bbé")), "puzzle:4: 'é' in 'bbé' is not a cell");
  CHECK_CONTAINS(error(replaced(sample, "bba", "bb\x1B")), R"('\x1b' in 'bb\x1b')");
  CHECK_CONTAINS(error(replaced(sample, "a__", "Aim:\na__")),
                 "puzzle:6: 'Aim:' is neither a row of 3 cells");
  CHECK_CONTAINS(error("4 1\na_|__\n___a\n"), "puzzle:2: row 'a_|__' has a divider");
  CHECK_CONTAINS(error("3 2\nb_# a__\nbba___\n"), "puzzle:3: row 'bba___' needs a gap");
  CHECK_CONTAINS(error("3 2\n" + std::string(5000, '_')), "has 5000 cells instead of 3");
  CHECK_CONTAINS(error(std::string(5000, '_')), "a side of over 1000 cells");
}

TEST(too_few_or_too_many_rows) {
  CHECK_CONTAINS(error("3 2\n"), "puzzle:1: the start grid and the goal grid are missing");
  CHECK_CONTAINS(
      error("3 2\nb_#\nbba\n"),
      "add a goal grid below it, or a line with a piece and its place, such as 'goal: b bottom'");
  CHECK_CONTAINS(error("3 2\nb_#\nbba\na__\n"),
                 "puzzle:4: the file ends after 1 row of a grid that needs 2");
  CHECK_CONTAINS(error(sample + "end\n"s), "puzzle:8: row 'end' comes after the last grid");
}

TEST(bad_goals) {
  CHECK_CONTAINS(error(replaced(sample, "a__", "A__")),
                 "puzzle:6: goal piece 'A' is not in the start");
  CHECK_CONTAINS(error(replaced(sample, "___", "bbb")),
                 "puzzle:7: goal piece 'b' has another shape than in the start grid");
  CHECK_CONTAINS(error(replaced(sample, "a__", "__a")),
                 "puzzle:6: goal piece 'a' lies on the wall at row 0, column 2");
  CHECK_CONTAINS(error(replaced(sample, "___", "#__")),
                 "puzzle:7: the goal has a wall at row 1, column 0");
}

TEST(block_files_are_recognised) {
  CHECK_CONTAINS(error("4 1\n1 1 0 0\n1 1 0 0\n"),
                 "puzzle:2: lines of four numbers are the block format");
  CHECK_CONTAINS(error("2 2 3 1\n"), "if this is a goal file, name its INIT file before it");
}

TEST(line_numbers_count_each_kind_of_line_end_once) {
  CHECK_CONTAINS(error("\r\n\r\r\n\n0 0"), "puzzle:5:");
  for (const char* start : {"", " "}) {  // one of them has a CRLF across two portions
    CHECK_CONTAINS(error(start + replaced(std::string(20'000, '\n'), "\n", "\r\n") + "0 0"),
                   "puzzle:20001:");
  }
}

TEST(binary_and_overlong_files) {
  CHECK_CONTAINS(error("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s), "puzzle: this is binary data");
  CHECK_CONTAINS(error("\xFF\xFE"
                       "3\0 "s),
                 "puzzle: this is binary data");
  std::string padded = sample;
  padded.resize(std::size_t{32} << 20, ' ');
  CHECK_EQUAL(read(padded), meaning);
  CHECK_EQUAL(error(padded + ' '), "puzzle: longer than the limit of 32 MiB");
}

}  // namespace
}  // namespace sliding_block
