// The solver as the page in the browser uses it. A request is a command line whose files are texts
// in memory, so the page reads, solves and draws just as the program does. bindings.cpp makes these
// functions callable from JavaScript; the page's own scripts begin at main.js.
#pragma once

#include <string>
#include <vector>

#include "cli/program.h"
#include "sliding_block.h"

namespace sliding_block::web {

struct NamedText {
  std::string name;
  std::string text;
};

struct Request {
  std::vector<NamedText> files;        // one or two
  std::vector<std::string> options{};  // for reading, showing or solving one puzzle
  std::vector<Move> steps{};           // that the player has made: the search starts after them
};

struct Reply {
  ExitCode code = ExitCode::Yes;
  std::string output{};              // what the program would print on standard output
  std::string error{};               // for bad input, or why the search gave up
  std::vector<std::string> notes{};  // the reader's
  Metric metric{};
  bool interchangeable = false;  // whether the goals ask only for shapes
  MoveCount lower_bound = 0;
  // For -show with JSON: the puzzle as one file that needs no option, unless it is of blocks.
  std::string file{};
};

Reply answer(const Request& request, const ProgressListener& listener = {});

// The output is the file's text in UTF-8, from any encoding that the readers take.
Reply decode(const NamedText& file);

}  // namespace sliding_block::web
