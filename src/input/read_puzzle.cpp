#include "input/read_puzzle.h"

#include <utility>

#include "input/ascii_format.h"
#include "input/block_format.h"

namespace sliding_block {

LoadedPuzzle read_puzzle(std::span<const std::string> paths, const ReadOptions& options) {
  LineReader first(Source::open(paths.front()));
  if (paths.size() == 1) return parse_ascii(std::move(first), options);
  return parse_blocks(std::move(first), LineReader(Source::open(paths.back())), options);
}

LoadedPuzzle read_ascii(std::string_view text, const ReadOptions& options) {
  return parse_ascii(LineReader({"puzzle", text}), options);
}

LoadedPuzzle read_blocks(std::string_view init, std::string_view goal, const ReadOptions& options) {
  return parse_blocks(LineReader({"init", init}), LineReader({"goal", goal}), options);
}

}  // namespace sliding_block
