// Fuzzes the reader of the one-file formats: ASCII, numbers and Rush Hour. The size picks the
// options. What it reads must also read back once it is written, as -scramble needs.
#include "fuzz/promises.h"

using namespace sliding_block;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ReadOptions options{.interchangeable = size % 5 == 0,
                            .lengthwise = size % 7 == 0,
                            .number_goal = all_number_goals[size % all_number_goals.size()],
                            .needs_goal = size % 2 == 0};
  test::require_puzzle_or_refusal([&] {
    LoadedPuzzle loaded = read_one_file(test::as_text(data, size), options);
    if (options.needs_goal) test::require(!text_of(as_parsed(loaded)).files.front().empty());
    return loaded;
  });
  return 0;
}
