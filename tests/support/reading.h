// What a reader made of a text, as text again, for comparing.
#pragma once

#include <string>

#include "input/read_puzzle.h"

namespace sliding_block::test {

// "2x3 #1,2 | a:0,0+0,1 | a:1,0+1,1": the size and the walls, the cells of each piece, and the
// cells of each goal. A name stands before those that have one. After a piece, h and v are the
// rules "horizontal" and "vertical", and = says that it passes gates.
std::string summary(const Puzzle& puzzle);

// The files that the library writes for a puzzle in the place of the model.
inline std::vector<std::string> files_like(const LoadedPuzzle& model, const Puzzle& puzzle,
                                           Metric metric) {
  ParsedPuzzle parsed = as_parsed(model);
  parsed.puzzle = std::make_shared<Puzzle>(puzzle);
  return text_of(parsed, metric).files;
}

// The message of the Error that the action throws.
template <class Error, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace sliding_block::test
