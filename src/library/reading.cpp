// The functions of sliding_block.h that read.
#include <stdexcept>

#include "input/puzzle_list.h"
#include "input/read_puzzle.h"
#include "input/typed_moves.h"
#include "puzzle/playing.h"
#include "system/processor.h"

namespace sliding_block {

ON_ANY_PROCESSOR ParsedPuzzle parse_puzzle(std::string_view text) {
  require_processor();
  return read_puzzle({{"puzzle", text}});
}

ON_ANY_PROCESSOR ParsedPuzzle parse_puzzle(std::string_view init, std::string_view goal) {
  require_processor();
  return read_puzzle({{"init", init}, {"goal", goal}});
}

ON_ANY_PROCESSOR ParsedPuzzle read_puzzle(const std::vector<Input>& inputs,
                                          const ReadOptions& options) {
  require_processor();
  if (inputs.empty() || inputs.size() > 2) throw PuzzleError("a puzzle is one file or two");
  std::vector<std::string> names{inputs.front().name};
  if (inputs.size() == 2) names.push_back(inputs.back().name);
  return as_parsed(read_inputs(inputs, options), std::move(names), options);
}

ON_ANY_PROCESSOR std::string decode(const Input& input) {
  require_processor();
  std::string text;
  for (Source source = Source::open(input); source.append_to(text);) {
    if (source.bytes_read() > largest_file)
      throw InputError(input.name, "longer than the limit of " + to_text(largest_file));
  }
  return text;
}

ON_ANY_PROCESSOR NextPuzzle list_puzzles(const std::vector<Input>& inputs,
                                         const ReadOptions& options) {
  require_processor();
  return [list = std::make_shared<PuzzleList>(inputs, options)] { return list->next(); };
}

SharedPuzzle play(const Puzzle& puzzle, std::string_view moves) {
  Replay replay(puzzle);
  LineReader lines({"moves", moves});
  while (std::optional<Line> line = lines.next()) {
    for (std::string_view word; !(word = take_word(line->text)).empty();) replay.play(word);
  }
  return with_same_names(replay.position());
}

}  // namespace sliding_block
