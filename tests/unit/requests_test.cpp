// What the page in the browser asks of the solver. tests/programs/web_page.sh tests the page
// itself.
#include "web/requests.h"

#include <string>

#include "support/check.h"

namespace sliding_block::web {
namespace {

const NamedText square{"-square.txt", "2 2\nbc\na_\n\nab\nc_\n"};

TEST(the_search_starts_after_the_steps_of_the_player) {
  CHECK_EQUAL(answer({{square}, {"-output", "short"}}).output,
              "Puzzle can be solved in 4 moves:\ncD bR aU cL\n");
  CHECK_EQUAL(answer({{square}, {"-output", "short"}, {{{0, 1}, {1, 1}}}}).output,
              "Puzzle can be solved in 3 moves:\nbR aU cL\n");
  CHECK(answer({{square}, {}, {{{0, 0}, {1, 1}}}}).code == ExitCode::Bug);
}

TEST(a_reply_has_the_exit_code_of_the_program) {
  CHECK(answer({{square}}).code == ExitCode::Yes);
  CHECK(answer({{square}, {"-maximum_moves", "3"}}).code == ExitCode::No);
  const Reply short_of_memory = answer({{square}, {"-memory_limit", "1K"}});
  CHECK(short_of_memory.code == ExitCode::GaveUp && short_of_memory.output.empty());
  const Reply refused = answer({{{"mine.txt", "2 2\nbc\na?\n\nab\nc_\n"}}});
  CHECK(refused.code == ExitCode::BadInput);
  CHECK_CONTAINS(refused.error, "mine.txt:3: ");
}

TEST(a_reply_says_how_the_files_were_read) {
  const Reply blocks = answer({{{"a.init", "1 3\n1 1 0 0\n"}, {"a.goal", "1 1 0 2\n"}}, {"-show"}});
  CHECK(blocks.metric == Metric::Slide && blocks.interchangeable);
  const Reply lone_grid = answer({{{"grid", "3 2\naab\na__\n"}}, {"-show"}});
  CHECK(lone_grid.code == ExitCode::Yes && !lone_grid.interchangeable);
  CHECK_CONTAINS(lone_grid.notes.at(0), "the goal is missing");
}

TEST(a_file_is_decoded_as_the_readers_do) {
  using namespace std::string_literals;
  CHECK_EQUAL(decode({"wide", "a\0_\0\n\0"s}).output, "a_\n");
  CHECK_CONTAINS(decode({"picture", "ab\0"s}).error, "picture: this is binary data");
}

}  // namespace
}  // namespace sliding_block::web
