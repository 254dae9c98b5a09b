// Gates, axes and colours from end to end: typed, solved, printed, and judged; and what they add to
// the other outputs.
#include <algorithm>

#include "puzzle/parity.h"
#include "search/census/census.h"
#include "search/model/problem.h"
#include "support/reading.h"
#include "support/reports.h"
#include "support/saved_forms.h"
#include "support/searching.h"
#include "tester/judge.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

constexpr const char* sample = "4 2\naaR=\nRG__\n___R\n__G=\nhorizontal: a\ntiles: R G\n";

// The single cells become tiles of two colours, and a gate and some rules are thrown in.
std::string with_rules(const Puzzle& puzzle, Random& random) {
  Puzzle changed = puzzle;
  std::string rules = random.one_in(4) ? "lengthwise\n" : "";
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    std::string& name = changed.names[i];
    if (puzzle.shape(puzzle.pieces[i].shape).area() == 1) {
      name.front() = random.one_in(2) ? 'R' : 'G';
      rules += "tiles: " + name + '\n';
    } else if (random.one_in(4)) {
      rules += (random.one_in(2) ? "horizontal: " : "vertical: ") + name + '\n';
    }
  }
  std::string text = ascii_text(changed);
  if (random.one_in(2) && text.find('_') != std::string::npos) text[text.find('_')] = '=';
  return text + rules;
}

std::string verdict(const Puzzle& puzzle, const std::string& text,
                    const Requirements& requirements = {}) {
  const Judgement judgement = judge(puzzle, {"solution", text}, requirements);
  return (judgement.status == JudgementStatus::Verified ? "yes: " : "no: ") + judgement.reason;
}

std::string numbers(int side, int first, int second) {
  std::string text = std::to_string(first) + ' ' + std::to_string(second);
  for (int number = 3; number <= side * side; ++number)
    text += ' ' + std::to_string(number % (side * side));
  return text;
}

}  // namespace

TEST(typed_rules_are_solved_as_the_naive_search_does_and_the_tester_follows_the_frames) {
  Random random(3);
  int with_like_tiles_moved = 0;
  for_random_puzzles(
      600, Pieces::AnyShapes, [&](const Puzzle& plain, Metric metric, const Answer&) {
        const std::string text = with_rules(plain, random);
        const Context context(text);
        const Puzzle puzzle = read_one_file(text).puzzle;
        const NaiveResult naive = naive_search(puzzle, metric, 3000);
        if (!naive.finished) return;
        CHECK_EQUAL(text_of(answer_of(solve(puzzle, {metric}))), text_of(naive.moves));
        const std::string frames = written(OutputKind::Frames, report_on(puzzle, metric));
        CHECK_CONTAINS(verdict(puzzle, frames, {{metric}, true}), "yes: ");
        CHECK_CONTAINS(verdict(puzzle, frames, {{metric}, true, {}, AnswerForm::Frames}), "yes: ");
        const bool has_like_tiles = std::count(puzzle.names.begin(), puzzle.names.end(), "R") > 1;
        with_like_tiles_moved += has_like_tiles && frames.find("'R'") != std::string::npos ? 1 : 0;
      });
  CHECK(with_like_tiles_moved > 30);
}

TEST(a_scrambled_puzzle_reads_back_with_its_rules) {
  Random random(4);
  int with_hidden_gates = 0;
  for_random_puzzles(400, Pieces::AnyShapes, [&](const Puzzle& plain, Metric, const Answer&) {
    const LoadedPuzzle loaded = read_one_file(with_rules(plain, random));
    if (!naive_census(loaded.puzzle, Metric::Step, 3000)) return;
    for (const MoveCount moves : {0, 2}) {
      const std::optional<RatedStart> start = scramble(loaded.puzzle, Metric::Step, {moves}).value;
      if (!start) continue;
      const std::string text =
          test::files_like(loaded, *start->puzzle, loaded.puzzle.metric).front();
      const Context context(text);
      const Puzzle copy = read_one_file(text).puzzle;
      const auto census = naive_census(copy, Metric::Step, 3000);
      CHECK(census->fewest == moves);
      CHECK(census->by_distance == naive_census(*start->puzzle, Metric::Step, 3000)->by_distance);
      with_hidden_gates += text.find("gates:") != std::string::npos ? 1 : 0;
    }
  });
  CHECK(with_hidden_gates > 3);
}

TEST(a_puzzle_is_written_in_the_form_that_was_read) {
  const auto copy_of = [](const LoadedPuzzle& loaded) {
    return test::files_like(loaded, loaded.puzzle, loaded.puzzle.metric).front();
  };
  for (const char* text : {"1 2 3\n4 0 5\n", "1 2 3\n4 0 5\n\n5 4 0\n3 2 1\n",
                           "...A..\n...A..\nXX.A..\n.....#\n......\nBB....\n",
                           "3 1\n\na_b\n\nab_\n\nhorizontal: b\ngates: 0 0\n"})
    CHECK_EQUAL(copy_of(read_one_file(text)), text);
  for (const char* init : {"2 3\n1 2 0 1\n", "2 3\n0 1 0 2\n"})
    CHECK_EQUAL(copy_of(read_blocks(init, std::string_view(init).substr(4))), init);
}

TEST(the_rule_for_gates_names_cells_of_the_floor) {
  const auto error_of = [](const std::string& rule) {
    return message_of<InputError>([&] { read_one_file("3 1\nab#\na_#\ngates: " + rule); });
  };
  CHECK(read_one_file("3 1\nab#\na_#\ngates: 0 0").puzzle.is_gate({0, 0}));
  for (const char* rule : {"0", "0 3", "0 2", "0 1", "a b", "-1 0"}) {
    const Context context(rule);
    CHECK_CONTAINS(error_of(rule), "gate");
  }
}

TEST(the_tester_names_the_rule_that_a_move_breaks) {
  const Puzzle puzzle = read_one_file("3 2\nab=\n_c_\n__c\n___\nhorizontal: a\n").puzzle;
  CHECK_CONTAINS(verdict(puzzle, "0 0 1 0\n"), "the rules never let it go that way");
  CHECK_CONTAINS(verdict(puzzle, "0 1 0 2\n"), "only a piece with a goal may enter a gate");
  const std::string frames = written(OutputKind::Frames, report_on(puzzle));
  CHECK_CONTAINS(verdict(puzzle, replaced(frames, "=", "_")), "has '_' instead of '='");
}

TEST(a_gate_shows_again_once_it_is_left) {
  CHECK_EQUAL(
      written(OutputKind::Frames, report_on(read_one_file("2 1\nred _\n= red\n").puzzle)),
      "Puzzle can be solved in 1 moves:\n*** *** *** ***\n*** red ___ ***\n*** *** *** ***\n"
      "Move piece 'red' right\n*** *** *** ***\n*** === red ***\n*** *** *** ***\n");
}

TEST(json_has_the_rules_only_where_there_are_any) {
  const std::string json = drawn(OutputKind::Json, read_one_file(sample).puzzle);
  CHECK_CONTAINS(json, R"("gates": [[0, 3], [1, 3]])");
  CHECK_CONTAINS(json, R"("pass_gates": [[0, 2], [1, 0], [1, 1]])");
  CHECK_CONTAINS(json, "\"horizontal\": [[0, 0]],\n    \"vertical\": []");
  CHECK_CONTAINS(json, R"({"piece": "R", "anchor": [0, 3])");
  CHECK(drawn(OutputKind::Json, bundled("puzzle1")).find("gates") == std::string::npos);
}

TEST(drawings_show_gates_and_axes) {
  const Puzzle puzzle = read_one_file(sample).puzzle;
  const std::string text = drawn(OutputKind::Frames, puzzle);
  CHECK_CONTAINS(text, "|  <a>  | R |===|");
  CHECK_CONTAINS(text, "Only left and right: a\n");
  for (const OutputKind kind : {OutputKind::Svg, OutputKind::Html}) {
    CHECK_CONTAINS(drawn(kind, puzzle), "<path class=\"gate\"");
    CHECK_CONTAINS(drawn(kind, puzzle), "<path class=\"axis\"");
  }
}

TEST(parity_refutes_only_what_has_no_solution) {
  int refuted = 0;
  for_random_puzzles(600, Pieces::Tiles, [&](const Puzzle& puzzle, Metric, const Answer& naive) {
    if (!has_wrong_parity(puzzle)) return;
    CHECK(!naive);
    ++refuted;
  });
  CHECK(refuted > 30);
  CHECK(!has_wrong_parity(read_one_file(numbers(10, 1, 2)).puzzle));
  const Result swapped = solve(read_one_file(numbers(10, 2, 1)).puzzle, {});
  CHECK(swapped.verdict == Verdict::Unsolvable && swapped.statistics.states == 0);
}

TEST(ranges_change_no_answer) {
  int confined = 0;
  int split = 0;
  for (const Pieces pieces : {Pieces::WithRules, Pieces::Symmetric}) {
    for_random_puzzles(500, pieces, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      const Problem problem(puzzle, metric);
      CHECK_EQUAL(text_of(answer_of(solve(puzzle, {metric}))), text_of(naive));
      split += problem.kinds.size() > Kinds(puzzle).rules.size() ? 1 : 0;
      for (const Kind& kind : problem.kinds) {
        const Size piece = kind.shape().bounds().size;
        const Size floor = problem.floor.size;
        const Size whole{floor.height - piece.height + 1, floor.width - piece.width + 1};
        confined += kind.range.size != whole ? 1 : 0;
      }
    });
  }
  CHECK(confined > 300 && split > 5);
}
