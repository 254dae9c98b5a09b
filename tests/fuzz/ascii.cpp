// Fuzzes the reader of the ASCII format.
#include "fuzz/promises.h"

using namespace sliding_block;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  test::require_puzzle_or_refusal([&] { return read_one_file(test::as_text(data, size)); });
  return 0;
}
