// A solver's output, a line at a time, so that its length does not matter. This says what each line
// states; whether that is true is for the tester to judge.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "input/line_reader.h"
#include "puzzle/move.h"

namespace sliding_block {

// "Puzzle can be solved in 4 moves:"
struct Announcement {
  MoveCount moves = 0;
};

// "No solution", "Puzzle cannot be solved." or "Puzzle cannot be solved with <= 10 moves."
struct Denial {
  std::optional<MoveCount> within{};
  bool is_absolute = false;  // only the second: "No solution" leaves the bound to the question
};

// "Move piece 'c' down, left 2"
struct NamedMove {
  std::string_view name;
  Route route{};
};

// A row of a frame, or a mistake.
struct OtherText {};

// A Move is "row column new_row new_column".
using Meaning = std::variant<OtherText, Announcement, Denial, NamedMove, Move>;

struct Statement {
  Line line;
  Meaning meaning;

  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&meaning);
  }
};

class SolutionReader {
 public:
  enum class Manner : std::uint8_t {
    Forgiving,
    Verbatim,  // nothing is skipped or tidied, not even a blank line
  };

  SolutionReader(Source source, Manner manner) : lines_(std::move(source)), manner_(manner) {}

  // The next statement, valid until the next call. A title above the first is skipped, unless
  // nothing follows it. Throws InputError as LineReader does, but the limit on a file's length
  // holds only from one move to the next.
  std::optional<Statement> next();

 private:
  std::optional<Statement> next_line();
  std::optional<Statement> first_statement();

  LineReader lines_;
  Manner manner_;
  bool has_begun_ = false;
  std::string title_;
};

}  // namespace sliding_block
