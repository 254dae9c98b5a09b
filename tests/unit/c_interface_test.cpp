// The C interface, and through it the commands on texts in memory. install_test.sh calls it from C
// and Python.
#include <fstream>
#include <future>
#include <iterator>
#include <string>
#include <thread>
#include <vector>

#include "sliding_block_c.h"
#include "support/check.h"

namespace {

const char* const square = "2 2\nbc\na_\n\nab\nc_\n";
const char* const three_blocks = "1 4\n1 1 0 0\n1 2 0 1\n";

struct Reply {
  int status;
  std::string output;
  std::string messages;
};

Reply run(const char* puzzle, std::vector<const char*> options, const char* goal = nullptr,
          int (*keep_going)(void*) = nullptr, void* context = nullptr) {
  options.push_back(nullptr);
  char* output = nullptr;
  char* messages = nullptr;
  const int status =
      sliding_block_run(puzzle, goal, options.data(), keep_going, context, &output, &messages);
  Reply reply{status, output, messages};
  sliding_block_free(output);
  sliding_block_free(messages);
  return reply;
}

std::string refusal(const char* puzzle, const std::vector<const char*>& options) {
  const Reply reply = run(puzzle, options);
  CHECK(reply.status == 2 && reply.output.empty());
  return reply.messages;
}

std::string text_of(const char* path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The context is the thread on which the question must come.
int stop(void* context) {
  CHECK(*static_cast<std::thread::id*>(context) == std::this_thread::get_id());
  return 0;
}

}  // namespace

TEST(it_prints_and_exits_as_the_program_does) {
  const Reply solved = run(text_of("puzzles_ascii/walls.txt").c_str(), {});
  CHECK(solved.status == 0 && solved.messages.empty());
  CHECK_EQUAL(solved.output, text_of("expected_output/ascii/walls.txt"));
  CHECK_EQUAL(run(three_blocks, {}, "1 1 0 1\n").output, "0 1 0 2\n0 0 0 1\n");
  CHECK_EQUAL(run(square, {"-maximum_moves", "3"}).status, 1);
  const Reply short_of_memory = run(square, {"-memory_limit", "1K"});
  CHECK(short_of_memory.status == 3 && short_of_memory.output.empty());
  CHECK_CONTAINS(refusal("2 2\nbc\na?\n\nab\nc_\n", {}), "sliding_block: puzzle:3: ");
  CHECK_CONTAINS(run(square, {"-stats"}).messages, "\nexpanded: ");
  CHECK_CONTAINS(run(nullptr, {"-version"}).output, "sliding_block 1.");
}

TEST(all_but_the_puzzle_may_be_null) {
  CHECK_EQUAL(sliding_block_run(square, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr), 0);
  CHECK_CONTAINS(refusal(nullptr, {}), "no puzzle");
  sliding_block_free(nullptr);
}

TEST(it_studies_and_makes_puzzles) {
  CHECK_CONTAINS(run(square, {"-census"}).output, "Positions: 12\n");
  CHECK_CONTAINS(run(square, {"-scramble", "hardest"}).messages, "takes 6 moves");
  CHECK_CONTAINS(run(square, {"-generate", "1", "-moves", "2", "-output", "json"}).output,
                 R"("texts": [)");
  CHECK_EQUAL(run("1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 8 7 0\n", {"-batch"}).output,
              "puzzle:1\t1\npuzzle:2\tnone\n");
  CHECK_EQUAL(run(three_blocks, {"-batch"}, "1 1 0 1\n").output, "puzzle.init\t2\n");
}

TEST(it_touches_no_file_folder_or_terminal) {
  CHECK_CONTAINS(refusal(square, {"-animate"}), "only the program has it");
  CHECK_CONTAINS(refusal(square, {"-checkpoint", "folder"}), "only the program has it");
  CHECK_CONTAINS(refusal(square, {"-generate", "1", "-moves", "2", "-into", "folder"}),
                 "only the program has it");
  for (const char* file : {"Makefile", "-"}) {
    CHECK_CONTAINS(refusal(square, {"-batch", file}), "opens no files");
    CHECK_CONTAINS(refusal(nullptr, {"--", file}), "opens no files");
  }
}

TEST(the_search_starts_after_the_moves_of_the_player) {
  const auto after = [](const char* moves) {
    return run(square, {"-output", "short", "-after", moves}).output;
  };
  CHECK_EQUAL(after(""), "Puzzle can be solved in 4 moves:\ncD bR aU cL\n");
  CHECK_EQUAL(after("cD"), "Puzzle can be solved in 3 moves:\nbR aU cL\n");
  CHECK_EQUAL(after(" cD,\tb@0,0:R\r\naU\n"), "Puzzle can be solved in 1 moves:\ncL\n");
  CHECK_CONTAINS(refusal(square, {"-after", "cD aR"}),
                 "-after: 'aR' is blocked: the piece cannot go right from row 1, column 0");
  CHECK_CONTAINS(refusal(square, {"-after", "zD"}), "there is no piece 'z'");
  CHECK_CONTAINS(refusal(square, {"-after", "c down"}), "expected a move like");
  CHECK_CONTAINS(refusal(square, {"-after"}), "-after needs moves");
  // Blocks keep the names that they had at the start.
  CHECK_EQUAL(
      run("2 2\n1 1 0 0\n1 1 0 1\n", {"-after", "aD", "-output", "short"}, "1 1 1 0\n1 1 1 1\n")
          .output,
      "Puzzle can be solved in 1 moves:\nbD\n");
}

TEST(a_search_or_a_batch_stops_when_it_is_told_to) {
  const std::string endless = text_of("tests/programs/endless_puzzle.txt");
  std::thread::id own = std::this_thread::get_id();
  for (const char* option : {"-stats", "-batch", "-census"}) {
    const Reply reply = run(endless.c_str(), {option}, nullptr, stop, &own);
    CHECK(reply.status == 3 && reply.output.empty());
    CHECK_CONTAINS(reply.messages, "gave up: interrupted");
  }
}

TEST(threads_call_at_once) {
  const std::string puzzle = text_of("puzzles_ascii/rush_hour.txt");
  const auto hint = [&] { return run(puzzle.c_str(), {"-output", "short"}).output; };
  std::vector<std::future<std::string>> others(4);
  for (auto& other : others) other = std::async(std::launch::async, hint);
  for (auto& other : others) CHECK_CONTAINS(other.get(), "in 25 moves");
}
