// Fuzzes the reader of the block format. A '%' parts INIT from GOAL. Without one, the goal is all
// below the first line, so that any INIT file is a valid seed.
#include "fuzz/promises.h"

using namespace sliding_block;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = test::as_text(data, size);
  const std::string_view init = text.substr(0, text.find('%'));
  const std::string_view goal = text.substr(text.find(init == text ? '\n' : '%') + 1);
  test::require_puzzle_or_refusal([&] { return read_blocks(init, goal); });
  return 0;
}
