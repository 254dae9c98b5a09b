// The tester's judgement on right and wrong solutions.
#include "tester/judge.h"

#include "input/read_puzzle.h"
#include "support/check.h"
#include "support/saved_forms.h"

namespace sliding_block {
namespace {

using namespace std::string_literals;
using test::replaced;

// The shortest way for `a` is down 1, right 2: three steps, two slides, one path.
constexpr const char* corner = "3 2\nab#\n___\n___\n__a\n";
constexpr const char* impossible = "2 1\nab\nba\n";
constexpr const char* move_list = "0 0 1 0\n1 0 1 2\n";
constexpr const char* frames =
    "Puzzle can be solved in 1 moves:\n*****\n*ab**\n*___*\n*****\n"
    "Move piece 'a' down, right 2\n*****\n*_b**\n*__a*\n*****\n";

std::string verdict(const Puzzle& puzzle, const std::string& text,
                    const Requirements& requirements = {}) {
  const Judgement judgement = judge(puzzle, {"solution", text}, requirements);
  CHECK(judgement.status ==
        (judgement.line ? JudgementStatus::Rejected : JudgementStatus::Verified));
  return (judgement.line ? "no: line " + to_string(*judgement.line) + ": " : "yes: ") +
         judgement.reason;
}

std::string verdict(const char* puzzle, const std::string& text,
                    const Requirements& requirements = {}) {
  return verdict(read_one_file(puzzle).puzzle, text, requirements);
}

TEST(saved_forms_mean_the_same) {
  for (const char* clean : {move_list, frames}) {
    for (const test::SavedForm& form : test::saved_forms(clean)) {
      const test::Context context(form.name + " of\n" + clean);
      CHECK_EQUAL(verdict(corner, form.bytes), "yes: 3 moves (step metric)");
    }
  }
  for (const char* clean : {"No solution\n", "Puzzle cannot be solved.\n", "no solution.\n"}) {
    for (const test::SavedForm& form : test::saved_forms(clean)) {
      const test::Context context(form.name + " of\n" + clean);
      CHECK_EQUAL(verdict(impossible, form.bytes), "yes: no solution");
    }
  }
  CHECK_CONTAINS(verdict(corner, replaced(replaced(frames, "*", "# "), "_", ". ")), "yes");
}

TEST(moves_are_counted_by_the_metric) {
  for (const char* text : {move_list, frames}) {
    CHECK_EQUAL(verdict(corner, text, {{Metric::Slide}}), "yes: 2 moves (slide metric)");
    CHECK_EQUAL(verdict(corner, text, {{Metric::Path}}), "yes: 1 move (path metric)");
  }
  const char* with_detour = "0 0 1 0\n0 1 0 0\n1 0 1 1\n1 1 1 2\n";
  CHECK_EQUAL(verdict(corner, with_detour, {{Metric::Slide}}), "yes: 4 moves (slide metric)");
  CHECK_EQUAL(verdict(corner, with_detour, {{Metric::Path}}), "yes: 3 moves (path metric)");
}

TEST(illegal_moves) {
  CHECK_EQUAL(verdict(corner, "\n0 0 0 1\n"),
              "no: line 2: '0 0 0 1' is blocked: the piece cannot go right from row 0, column 0");
  CHECK_CONTAINS(verdict(corner, "0 1 0 2\n"), "is blocked");
  CHECK_CONTAINS(verdict(corner, "0 0 999999999 0\n"), "cannot go down from row 1, column 0");
  CHECK_CONTAINS(verdict("3 1\nab_\n__a\n", "0 0 0 2\n"), "is blocked");
  CHECK_CONTAINS(verdict(corner, "1 0 1 1\n"), "finds no piece at row 1, column 0");
  CHECK_CONTAINS(verdict(corner, "-5 70 -5 71\n"), "finds no piece");
  CHECK_CONTAINS(verdict("3 1\naa_\n_aa\n", "0 1 0 2\n"), "first cell, row 0, column 0");
  CHECK_CONTAINS(verdict(corner, "0 0 1 2\n", {{Metric::Path}}), "along one row or one column");
  CHECK_CONTAINS(verdict(corner, "0 0 0 0\n"), "along one row or one column");
}

TEST(unreadable_lines) {
  CHECK_CONTAINS(verdict(corner, "0 0 1\n"),
                 "no: line 1: expected 'row column new_row new_column'");
  CHECK_CONTAINS(verdict(corner, move_list + "done\n"s), "no: line 3: expected");
  CHECK_CONTAINS(verdict("1 1\na\na\n", "Segmentation fault\n"), "no: line 1: expected");
  CHECK_CONTAINS(verdict(corner, "Move piece 'a' down\n"), "no: line 1: frames must begin with");
}

TEST(the_goal_must_be_met_at_the_end) {
  CHECK_EQUAL(verdict(corner, move_list + "1 2 1 1\n"s),
              "no: line 3: after the last move, the goal still needs piece 'a' at row 1, column 2");
  CHECK_CONTAINS(verdict(corner, ""), "no: line 1: there is no output");
  CHECK_EQUAL(verdict("1 1\na\na\n", "", {{}, true}), "yes: 0 moves (step metric), the fewest");
  const char* by_b = "0 1 1 1\n1 1 1 2\n";
  CHECK_CONTAINS(verdict(corner, by_b), "no: line 2");
  CHECK_CONTAINS(verdict(read_one_file(corner, {.interchangeable = true}).puzzle, by_b), "yes");
}

TEST(wrong_frames) {
  const auto with = [](const char* old_part, const char* new_part) {
    return verdict(corner, replaced(frames, old_part, new_part));
  };
  CHECK_EQUAL(with("1 moves", "3 moves"), "no: line 1: it announces 3 moves but shows 1");
  CHECK_EQUAL(with("*ab**", "*ba**"),
              "no: line 3: the frame's row '*ba**' has 'b' instead of 'a' at row 0, column 0");
  CHECK_CONTAINS(with("*__a*", "*_a_*"), "no: line 9:");
  CHECK_CONTAINS(with("*__a*", "*__a"), "should have 5 cells");
  CHECK_CONTAINS(with("*__a*", "*__a**"), "should have 5 cells");
  CHECK_CONTAINS(with("a*\n*****", "a*"), "no: line 9: the input ends before the frame does");
  CHECK_CONTAINS(with("'a'", "'z'"), "no: line 6: there is no piece 'z'");
  CHECK_CONTAINS(with("down, right 2", "right 2, down"), "is blocked");
  for (const char* route : {"sideways", "right 0", "right -2", "right 2 2"}) {
    CHECK_CONTAINS(with("right 2", route), "no: line 6: expected a line like");
  }
}

TEST(frames_number_more_than_62_blocks) {
  std::string init = "1 64\n";
  std::string rim = "** ** **";
  std::string row = "**";
  for (int block = 1; block <= 63; ++block) {
    init += "1 1 0 " + std::to_string(block - 1) + '\n';
    rim += " **";
    row += (block < 10 ? "  " : " ") + std::to_string(block);
  }
  const std::string frame = rim + '\n' + row + " __ **\n" + rim + '\n';
  const std::string text = "Puzzle can be solved in 1 moves:\n" + frame +
                           "Move piece '63' right\n" + replaced(frame, "63 __", "__ 63");
  const Puzzle puzzle = read_blocks(init, "1 1 0 63\n").puzzle;
  CHECK_EQUAL(verdict(puzzle, text), "yes: 1 move (slide metric)");
  CHECK_CONTAINS(verdict(puzzle, replaced(text, " 1  2", "12   ")), "has '12' instead of '1'");
}

TEST(maximum_and_fewest) {
  CHECK_CONTAINS(verdict(corner, move_list, {{Metric::Step, 3}}), "yes");
  CHECK_EQUAL(verdict(corner, move_list, {{Metric::Step, 2}}),
              "no: line 2: this exceeds the maximum of 2 moves (step metric)");
  CHECK_EQUAL(verdict(corner, move_list, {{}, true}), "yes: 3 moves (step metric), the fewest");
  CHECK_EQUAL(
      verdict(corner, move_list + "0 1 0 0\n"s, {{}, true}),
      "no: line 3: this takes 4 moves, but the puzzle can be solved in 3 moves (step metric)");
}

TEST(denials_are_checked_by_searching) {
  const std::string within_two = "Puzzle cannot be solved with <= 2 moves.\n";
  CHECK_CONTAINS(verdict(corner, "No solution\n"), "no: line 1: the puzzle can be solved in");
  CHECK_EQUAL(verdict(corner, "No solution\n", {{Metric::Step, 2}}),
              "yes: no solution within 2 moves (step metric)");
  CHECK_CONTAINS(verdict(corner, "Puzzle cannot be solved.\n", {{Metric::Step, 2}}), "no: line 1");
  CHECK_CONTAINS(verdict(corner, within_two), "yes");
  CHECK_CONTAINS(verdict(corner, within_two, {{Metric::Slide}}), "no: line 1");
  CHECK_CONTAINS(verdict(corner, within_two, {{Metric::Step, 3}}), "no: line 1");
  CHECK_CONTAINS(verdict(corner, replaced(within_two, "2", "3"), {{Metric::Step, 1}}),
                 "no: line 1");
  CHECK_CONTAINS(verdict(impossible, replaced(within_two, "2", "2147483647")), "yes");
  CHECK_CONTAINS(verdict(impossible, "No solution\n0 0 0 1\n"), "no: line 2: '0 0 0 1' follows");
}

std::string_view kind_of(const char* puzzle, const std::string& text, Question question,
                         std::optional<AnswerForm> strict = AnswerForm::Frames) {
  const Requirements requirements{.question = question, .fewest = true, .strict = strict};
  return name_of(judge(read_one_file(puzzle).puzzle, {"solution", text}, requirements).kind);
}

TEST(strict_frames_are_the_solvers_to_the_letter) {
  const auto with = [](const char* old_part, const char* new_part) {
    return kind_of(corner, replaced(frames, old_part, new_part), {Metric::Path});
  };
  CHECK_EQUAL(kind_of(corner, frames, {Metric::Path}), "solution");
  CHECK_EQUAL(with("\n", "\r\n"), "solution");
  CHECK_EQUAL(with("Puzzle", "\xEF\xBB\xBFPuzzle"), "solution");
  CHECK_EQUAL(with("Puzzle", "Thinking\nPuzzle"), "malformed");
  CHECK_EQUAL(with("Move", "\nMove"), "malformed");
  CHECK_EQUAL(with("Move", "// a remark\nMove"), "malformed");
  CHECK_EQUAL(with("1 moves", "1 move"), "malformed");
  CHECK_EQUAL(with("down,", "down 1,"), "malformed");
  CHECK_EQUAL(with("*__a*", "*..a*"), "malformed");
  CHECK_EQUAL(with("*__a*", "*__a* "), "malformed");
  CHECK_EQUAL(with("*__a*", "*_a_*"), "wrong_frame");
  CHECK_EQUAL(with("right 2", "up 2"), "illegal");
  CHECK_EQUAL(kind_of(corner, frames, {Metric::Slide}), "miscounted");
  CHECK_EQUAL(kind_of(corner, frames, {Metric::Slide}, std::nullopt), "solution");
  CHECK_EQUAL(kind_of(corner, move_list, {Metric::Slide}), "malformed");
  CHECK_EQUAL(kind_of("1 1\na\na\n", "", {}), "no_output");
}

TEST(strict_move_lists) {
  const auto kind = [](const std::string& text, Metric metric = Metric::Slide) {
    return kind_of(corner, text, {metric}, AnswerForm::Moves);
  };
  CHECK_EQUAL(kind(move_list), "solution");
  CHECK_EQUAL(kind(move_list, Metric::Path), "solution");
  CHECK_EQUAL(kind(move_list, Metric::Step), "miscounted");
  CHECK_EQUAL(kind("0 0 1 0\n1 0 1 1\n1 1 1 2\n"), "too_long");
  CHECK_EQUAL(kind("0 0 1 0\n"), "unsolved");
  CHECK_EQUAL(kind(replaced(move_list, " ", ", ")), "malformed");
  CHECK_EQUAL(kind(frames, Metric::Path), "malformed");
  CHECK_EQUAL(kind("No solution\n"), "false_denial");
  CHECK_EQUAL(kind_of("1 1\na\na\n", "", {}, AnswerForm::Moves), "solution");
}

TEST(a_strict_denial_carries_just_the_testers_bound) {
  const std::string within_two = "Puzzle cannot be solved with <= 2 moves.\n";
  CHECK_EQUAL(kind_of(corner, within_two, {}, std::nullopt), "own_bound");
  CHECK_EQUAL(kind_of(corner, within_two, {}), "wrong_bound");
  CHECK_EQUAL(kind_of(corner, within_two, {Metric::Step, 1}), "wrong_bound");
  CHECK_EQUAL(kind_of(corner, within_two, {Metric::Step, 2}), "no_solution");
  CHECK_EQUAL(kind_of(corner, within_two, {Metric::Slide, 2}), "false_denial");
  CHECK_EQUAL(kind_of(corner, within_two + frames, {Metric::Step, 2}), "malformed");
  CHECK_EQUAL(kind_of(impossible, "Puzzle cannot be solved.\n", {}), "no_solution");
  CHECK_EQUAL(kind_of(impossible, "Puzzle cannot be solved.\n", {Metric::Step, 2}), "wrong_bound");
  CHECK_EQUAL(kind_of(impossible, "No solution\n", {}), "malformed");
}

const std::string two_moves = "Puzzle can be solved in 2 moves:\n";

TEST(the_short_notation_is_read_with_or_without_its_first_line) {
  for (const std::string& clean : {two_moves + "aD aR2\n", "aD aR2\n"s, "aDRR\n"s, "aD\naR2\n"s}) {
    for (const test::SavedForm& form : test::saved_forms(clean)) {
      const test::Context context(form.name + " of\n" + clean);
      CHECK_EQUAL(verdict(corner, form.bytes), "yes: 3 moves (step metric)");
    }
  }
  CHECK_EQUAL(verdict(corner, "a@0,0:D1, aR2\n", {{Metric::Path}}), "yes: 1 move (path metric)");
  CHECK_CONTAINS(verdict(corner, "OLD\n"s + move_list), "yes");
  CHECK_CONTAINS(verdict("1 1\na\na\n", "Puzzle can be solved in 0 moves:\n"), "yes");
}

TEST(mistakes_in_the_short_notation) {
  CHECK_EQUAL(verdict(corner, two_moves + "aDR2\n"),
              "no: line 1: it announces 2 moves but shows 1");
  CHECK_CONTAINS(verdict(corner, two_moves + "aD aR3\n"), "no: line 2: 'aR3' is blocked");
  CHECK_CONTAINS(verdict(corner, "aD zR\n"), "there is no piece 'z'");
  CHECK_CONTAINS(verdict(corner, "aD a@0,1R\n"), "finds no piece of that name at row 0, column 1");
  CHECK_CONTAINS(verdict(corner, "aD aR2\naL\n"), "no: line 2: after the last move");
  for (const std::string word : {"a", "aX", "aR0", "ar", "a@1R", "a@,R", ":R", "aR9999999999"})
    CHECK_CONTAINS(verdict(corner, "aD " + word), "but found '" + word + "'");
  CHECK_CONTAINS(verdict("3 1\nRR_\n_RR\ntiles: R\n", "RR RR\n"), "must say which, as in 'R@0,0R'");
}

TEST(the_strict_short_notation_is_the_solvers_to_the_letter) {
  for (const AnswerForm form : {AnswerForm::Frames, AnswerForm::Moves}) {
    const auto kind = [&](const std::string& text, Metric metric = Metric::Slide) {
      return kind_of(corner, text, {metric}, form);
    };
    CHECK_EQUAL(kind(two_moves + "aD aR2\n"), "solution");
    CHECK_EQUAL(kind(two_moves + "aD aR2\n", Metric::Step), "miscounted");
    CHECK_EQUAL(kind("aD aR2\n"), "malformed");
    for (const char* moves :
         {"aD1 aR2", "aD  aR2", "aD aR2 ", "aD\naR2", "a:D aR2", "a@0,0D aR2", "aD aR2\n"})
      CHECK_EQUAL(kind(two_moves + moves + '\n'), "malformed");
    const std::string no_moves = "Puzzle can be solved in 0 moves:\n";
    CHECK_EQUAL(kind_of("1 1\na\na\n", no_moves + '\n', {}, form), "solution");
    CHECK_EQUAL(kind_of("1 1\na\na\n", no_moves, {}, form), "malformed");
  }
}

TEST(a_misspelling_far_along_a_line_is_quoted) {
  const std::string row = 'a' + std::string(99, '_');
  const std::string rim = std::string(102, '*') + '\n';
  const std::string text = "Puzzle can be solved in 0 moves:\n" + rim + '*' + row + "#\n" + rim;
  CHECK_CONTAINS(verdict(("100 1\n" + row + '\n' + row).c_str(), text,
                         {.question = {}, .strict = AnswerForm::Frames}),
                 "_#' should read '_");
}

TEST(only_the_fewest_is_called_the_length_of_a_puzzle) {
  const Puzzle hard = read_inputs({{"puzzles_ascii/fifteen_puzzle.txt"s}}).puzzle;
  const Judgement judgement = judge(hard, {"solution", "No solution\n"}, {});
  CHECK_EQUAL(judgement.reason, judgement.moves.fewest
                                    ? "the puzzle can be solved in 56 moves (step metric)"
                                    : "the puzzle can be solved");
}

// A fast search that is wrong about everything, beside the true plain one.
Result always_deny(const Puzzle& puzzle, const Question& question, const Limits& limits,
                   const ProgressListener& listener) {
  return question.search == Search::Plain ? solve(puzzle, question, limits, listener)
                                          : Result{{Verdict::Unsolvable}};
}

TEST(the_plain_search_refutes_what_a_faulty_fast_one_would_verify) {
  CHECK_EQUAL(verdict(corner, "No solution\n", {.question = {}, .solver = always_deny}),
              "no: line 1: the puzzle can be solved in 3 moves (step metric)");
  CHECK_CONTAINS(verdict(corner, move_list + "0 1 0 0\n"s,
                         {.question = {}, .fewest = true, .solver = always_deny}),
                 "this takes 4 moves, but");
  // Where it would take long, the fast search has the last word.
  const Puzzle hard = read_inputs({{"puzzles_ascii/climb_12.txt"s}}).puzzle;
  CHECK_CONTAINS(verdict(hard, "No solution\n", {.question = {}, .solver = always_deny}), "yes");
}

TEST(a_solution_may_be_longer_than_a_puzzle_file) {
  const std::string gap(std::size_t{17} << 20, ' ');
  CHECK_CONTAINS(verdict(corner, replaced(move_list, "\n", "\n" + gap)), "yes");
}

}  // namespace
}  // namespace sliding_block
