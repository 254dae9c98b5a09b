// The library as its users see it: only what sliding_block.h declares.
#include <algorithm>
#include <climits>
#include <cmath>
#include <fstream>
#include <future>
#include <iterator>
#include <mutex>

// As X11's headers do.
#define None 0L  // NOLINT
#include "sliding_block.h"
static_assert(None == 0);

#include "support/check.h"
#include "support/scratch_folder.h"

using namespace sliding_block;

namespace {

SharedPuzzle from_file(const std::string& path) {
  std::ifstream file(path);
  return parse_puzzle(std::string(std::istreambuf_iterator<char>(file), {})).puzzle;
}

SharedPuzzle red_donkey() { return from_file("puzzles_ascii/red_donkey.txt"); }

template <class Write>
std::string written(OutputKind kind, Write write) {
  std::string text;
  write(Output{[&](std::string_view part) { text += part; }, kind});
  return text;
}

template <class Error, class Action>
bool throws(Action action) try {
  action();
  return false;
} catch (const Error&) {
  return true;
}

std::optional<std::size_t> first_illegal(const Puzzle& puzzle, const std::vector<Move>& moves) {
  try {
    play(puzzle, moves, Metric::Step);
    return std::nullopt;
  } catch (const IllegalMove& error) {
    return error.index();
  }
}

}  // namespace

TEST(a_puzzle_is_read_solved_and_played) {
  const ParsedPuzzle parsed = parse_puzzle("2 3\n1 1 0 0\n1 2 1 0\n", "1 1 1 2\n");
  CHECK(parsed.metric == Metric::Slide && !is_solved(*parsed.puzzle));
  const Result result = solve(*parsed.puzzle, {.metric = parsed.metric});
  CHECK(result.proved_fewest);
  CHECK(result.moves == std::vector<Move>{{{0, 0}, {0, 2}}, {{0, 2}, {1, 2}}});

  const SharedPuzzle after = play(*parsed.puzzle, result.moves, parsed.metric);
  CHECK(is_solved(*after) && solve(*after).moves.empty());
  const std::vector<PlacedPiece> pieces = pieces_of(*after);
  CHECK(pieces[0].name == "a" && pieces[0].cells == std::vector<Cell>{{1, 2}});
  CHECK(pieces[1].name == "b" && pieces[1].cells == std::vector<Cell>{{1, 0}, {1, 1}});
}

TEST(a_question_that_names_no_metric_uses_that_of_the_puzzle) {
  const std::string board = "XX..\n....\n";
  for (const auto& [rule, fewest] : {std::pair{"", 1U}, {"metric: step", 2U}}) {
    const SharedPuzzle puzzle = parse_puzzle(board + rule).puzzle;
    const Question question;
    const std::vector<Move> moves = solve(*puzzle).moves;
    CHECK_EQUAL(moves.size(), fewest);
    CHECK(solve(*puzzle, {.search = Search::Plain}).moves == moves);
    CHECK(list_solutions(*puzzle, question, 1).moves == moves);
    CHECK(take_census(*puzzle, question.metric).value->fewest == std::ssize(moves));
    CHECK_EQUAL(legal_moves(*puzzle, question.metric).size(), 3 - fewest);
    CHECK(is_solved(*play(*puzzle, moves, question.metric)));
    CHECK_EQUAL(solve(*play(*puzzle, {}, Metric::Path)).moves.size(), fewest);
    CHECK_EQUAL(solve(*puzzle, {Metric::Step}).moves.size(), 2U);
  }
}

TEST(a_hint_from_any_position_continues_the_canonical_solution) {
  const std::vector<Move> moves = solve(*red_donkey()).moves;
  const SharedPuzzle midway = play(*red_donkey(), std::span(moves).first(50), Metric::Step);
  CHECK(solve(*midway).moves == std::vector(moves.begin() + 50, moves.end()));
}

TEST(just_the_legal_moves_can_be_played) {
  const SharedPuzzle puzzle = parse_puzzle("3 1\nab_\n\n_a_\n").puzzle;
  const Move b_right{{0, 1}, {0, 2}};
  CHECK(legal_moves(*puzzle, Metric::Step) == std::vector{b_right});
  CHECK(!first_illegal(*puzzle, {b_right}));
  CHECK(first_illegal(*puzzle, {b_right, b_right}) == 1U);
  CHECK(first_illegal(*puzzle, {b_right, {{0, 0}, {0, 0}}}) == 1U);
  CHECK(first_illegal(*puzzle, {{{0, 1}, {INT_MIN, INT_MAX}}}) == 0U);
  CHECK(first_illegal(*puzzle, {{{INT_MAX, -1}, {0, 2}}}) == 0U);
}

TEST(bad_text_is_an_error_and_a_guess_is_a_note) {
  std::string message;
  try {
    parse_puzzle("2 1\na_\n\n_b\n");
  } catch (const PuzzleError& error) {
    message = error.what();
  }
  CHECK_CONTAINS(message, "puzzle:4: goal piece 'b' is not in the start grid");
  CHECK_CONTAINS(parse_puzzle("1 2\n0 3\n").notes.at(0), "2x2 number puzzle");
}

TEST(positions_are_counted) {
  const Census census = take_census(*red_donkey(), Metric::Path).value.value();
  CHECK(census.positions() == 25'955 && census.fewest == 81 && census.hardest->fewest == 93);
  CHECK_EQUAL(solve(*census.hardest->puzzle, {Metric::Path}).moves.size(), 93U);
}

TEST(a_search_reports_progress_until_it_is_cancelled) {
  std::atomic<bool> cancel = false;
  Progress seen;
  const auto listener = [&](const Progress& progress) {
    seen = progress;
    cancel = progress.states > 0;
  };
  const Result result =
      solve(*from_file("tests/programs/endless_puzzle.txt"), {}, {.cancel = &cancel}, listener);
  CHECK(result.verdict == Verdict::Undecided && result.reason == "interrupted");
  CHECK(seen.bound > 0 && seen.bound <= result.lower_bound);
  CHECK(solve(*red_donkey()).verdict == Verdict::Solved);
}

TEST(the_memory_limit_counts_only_the_searchs_own) {
  const std::vector<char> of_the_host(std::size_t{100} << 20, 1);
  const Bytes limit{std::size_t{16} << 20};
  CHECK_EQUAL(solve(*red_donkey(), {}, {.memory = limit}).moves.size(), 116U);
  CHECK(solve(*red_donkey(), {}, {.memory = limit, .memory_in_use = limit}).shortage ==
        Shortage::Memory);
  CHECK_EQUAL(std::count(of_the_host.end() - 10, of_the_host.end(), 1), 10);
}

TEST(threads_solve_one_puzzle_at_once) {
  const SharedPuzzle puzzle = from_file("puzzles_ascii/warehouse.txt");
  const auto moves = [&] { return solve(*puzzle, {}, {.threads = 2}).moves; };
  std::future<std::vector<Move>> other = std::async(std::launch::async, moves);
  const std::vector<Move> own = moves();
  CHECK(own.size() == 56 && own == other.get());
}

TEST(odd_limits_and_questions_get_an_answer) {
  CHECK_EQUAL(solve(*red_donkey(), {}, {.threads = 0}).moves.size(), 116U);
  CHECK(solve(*red_donkey(), {.maximum_moves = -1}).verdict == Verdict::Unsolvable);
  CHECK(solve(*red_donkey(), {}, {.time = Seconds(0)}).shortage == Shortage::Time);
}

TEST(each_heuristic_finds_the_same_solution_and_a_stronger_one_expands_less) {
  const SharedPuzzle puzzle = from_file("puzzles_ascii/eight_puzzle.txt");
  const std::vector<Move> canonical = solve(*puzzle).moves;
  StateCount expanded = UINT64_MAX;
  for (const auto& [choice, name] : {std::pair{HeuristicChoice::Zero, "none"},
                                     {HeuristicChoice::Distance, "distance"},
                                     {HeuristicChoice::Patterns, "patterns"}}) {
    const Result result = solve(*puzzle, {.heuristic = choice});
    CHECK(result.moves == canonical && result.statistics.expanded < expanded);
    expanded = result.statistics.expanded;
    StateCount generated = 0;
    for (const Statistics::Iteration& iteration : result.statistics.iterations) {
      CHECK_EQUAL(iteration.heuristic, name);
      generated += iteration.generated;
    }
    CHECK_EQUAL(generated, result.statistics.generated);
  }
}

// One piece in a corridor, with move pruning, generates one position for each move.
TEST(the_branching_factor_of_a_corridor_is_one) {
  const Result result =
      solve(*parse_puzzle("6 1\na_____\n\n_____a\n").puzzle, {.heuristic = HeuristicChoice::Zero});
  CHECK(result.statistics.expanded == 5 && result.statistics.generated == 5);
  CHECK(std::abs(result.statistics.branching_factor.value() - 1) < 1e-3);
}

TEST(a_puzzle_tells_its_tray_and_its_goals) {
  using enum Terrain;
  const ParsedPuzzle parsed =
      read_puzzle({{"mine", "3 2\naa#\nb_=\n"}}, {.rules = {"goal: a bottom"}});
  CHECK(tray_of(*parsed.puzzle) ==
        std::vector<std::vector<Terrain>>{{Floor, Floor, Wall}, {Floor, Floor, Gate}});
  const std::vector<PlacedGoal> goals = goals_of(*parsed.puzzle);
  CHECK(goals.size() == 1 && goals[0].name == "a");
  CHECK(goals[0].places == std::vector<std::vector<Cell>>{{{1, 0}, {1, 1}}, {{1, 1}, {1, 2}}});
  CHECK(goals_of(*parse_puzzle("1 2\n1 1 0 0\n", "1 1 0 1\n").puzzle).at(0).name.empty());
  CHECK(throws<PuzzleError>([] { read_puzzle({}); }));
}

TEST(a_position_is_written_as_a_puzzle_and_a_result_in_each_form) {
  ParsedPuzzle parsed = parse_puzzle("1 2\n0 3\n");
  CHECK(throws<PuzzleError>([&] { play(*parsed.puzzle, "1R"); }));
  parsed.puzzle = play(*parsed.puzzle, "1D");
  CHECK(text_of(parsed).files == std::vector<std::string>{"0 2\n1 3\n"});
  const Result result = solve(*parsed.puzzle);
  const auto write = [&](const Output& output) { write_result(output, parsed, {}, result); };
  CHECK_EQUAL(written(OutputKind::Short, write), "Puzzle can be solved in 2 moves:\n1U 3L\n");
  CHECK_EQUAL(written(OutputKind::Moves, write), "1 0 0 0\n1 1 1 0\n");
  CHECK_CONTAINS(written(OutputKind::Json, write), R"("move_count": 2)");
  CHECK_CONTAINS(written(OutputKind::Html, write), "</html>");
  CHECK_CONTAINS(written(OutputKind::Svg, [&](const Output& output) { show(output, parsed); }),
                 "</svg>");
  CHECK(throws<std::invalid_argument>([&] { write_result({}, parsed, {}, Result{}); }));

  const PuzzleText blocks = text_of(parse_puzzle("1 2\n1 1 0 0\n", "1 1 0 1\n"), Metric::Step);
  CHECK(blocks.files == std::vector<std::string>{"1 2\n1 1 0 0\n", "1 1 0 1\n"});
  CHECK_EQUAL(blocks.options, " -metric step");
}

TEST(puzzles_are_scrambled_and_generated) {
  const SharedPuzzle model = from_file("puzzles_ascii/rush_hour.txt");
  CHECK_EQUAL(solve(*scramble(*model, own_metric, {.fewest = 7}).value->puzzle).moves.size(), 7U);
  std::vector<std::size_t> lengths;
  const auto take = [&](const NewPuzzle& made) {
    lengths.push_back(solve(*made.puzzle).moves.size());
  };
  CHECK(generate(*model, own_metric, {2, 3, 5}, take).verdict == Verdict::Solved);
  CHECK(lengths == std::vector<std::size_t>{3, 5});
  CHECK(generate(*model, own_metric, {0, 3, 5}, take).verdict == Verdict::Solved);
  CHECK(throws<std::invalid_argument>([&] { generate(*model, own_metric, {2, 5, 3}, take); }));
}

TEST(a_batch_shares_out_a_list) {
  const NextPuzzle next =
      list_puzzles({{"puzzles_ascii/puzzle1.txt"}, {"missing"}, {"list", "1 2 0 3\n0 2 1 3\n"}});
  std::mutex mutex;
  std::size_t moves = 0;
  std::string errors;
  run_batch({.threads = 2}, [&](const Limits& limits) {
    std::unique_lock lock(mutex);
    while (const std::optional<ListedPuzzle> listed = next()) {
      lock.unlock();
      const Result result = listed->puzzle ? solve(*listed->puzzle, {}, limits) : Result{};
      lock.lock();
      moves += result.moves.size();
      errors += listed->error;
    }
  });
  CHECK_EQUAL(moves, 4U + 1 + 2);
  CHECK_CONTAINS(errors, "missing: ");
}

TEST(a_folder_keeps_one_search_until_it_is_cleared) {
  const test::ScratchFolder scratch;
  CheckpointFolder folder(scratch.path());
  CHECK_EQUAL(folder.solve(*red_donkey()).moves.size(), 116U);
  CHECK(throws<CheckpointError>([&] { folder.take_census(*red_donkey(), own_metric); }));
  CHECK_EQUAL(folder.solve(*red_donkey()).moves.size(), 116U);
  folder.clear();
  CHECK_EQUAL(folder.take_census(*red_donkey(), own_metric).value->positions(), 25'955U);
}

TEST(a_file_is_decoded_as_the_readers_do) {
  using namespace std::string_view_literals;
  CHECK_EQUAL(decode({"wide", "a\0_\0\n\0"sv}), "a_\n");
  CHECK(throws<PuzzleError>([] { decode({"picture", "ab\0"sv}); }));
}
