#include "input/read_puzzle.h"

#include "input/block_format.h"
#include "input/one_file.h"

namespace sliding_block {
namespace {

LoadedPuzzle read_one(LineReader lines, const ReadOptions& options) {
  const HeldLines held(lines);
  const Text text = held.text();
  if (options.needs_goal || !looks_like_blocks(text)) return parse_one_file(text, options);
  lines.put_back(text.lines);
  return parse_blocks(lines, nullptr, options);
}

LoadedPuzzle read_two(LineReader init, LineReader goal, const ReadOptions& options) {
  return parse_blocks(init, &goal, options);
}

}  // namespace

LoadedPuzzle read_puzzle(std::span<const std::string> paths, const ReadOptions& options) {
  LineReader first(Source::open(paths.front()));
  if (paths.size() == 1) return read_one(std::move(first), options);
  return read_two(std::move(first), LineReader(Source::open(paths.back())), options);
}

LoadedPuzzle read_one_file(std::string_view text, const ReadOptions& options) {
  return read_one(LineReader({"puzzle", text}), options);
}

LoadedPuzzle read_blocks(std::string_view init, std::string_view goal, const ReadOptions& options) {
  return read_two(LineReader({"init", init}), LineReader({"goal", goal}), options);
}

}  // namespace sliding_block
