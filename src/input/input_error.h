// The exception for bad input. Its message is complete: it says where the mistake is, what it is,
// and how to fix it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sliding_block.h"
#include "system/text.h"

namespace sliding_block {

// Counted from 1, as editors do. A line that was given as an option has no number.
enum class LineNumber : std::int64_t { None };

inline std::string to_string(LineNumber line) {
  return std::to_string(static_cast<std::int64_t>(line));
}

// These return "file: text" and "file:line: text". Both errors and notes use them.
inline std::string located(std::string_view file, const std::string& text) {
  return printable(file) + ": " + text;
}
inline std::string located(std::string_view file, LineNumber line, const std::string& text) {
  return printable(file) + (line == LineNumber::None ? "" : ':' + to_string(line)) + ": " + text;
}

// When every form declines a file, the user gets the error of the one that came farthest.
enum class Reach : std::int64_t {
  Nowhere = -1,         // The values between these count the rows that the form has accounted for.
  Certain = INT64_MAX,  // The file bears the form's mark.
};

class InputError : public PuzzleError {
 public:
  InputError(std::string_view file, const std::string& cause) : PuzzleError(located(file, cause)) {}
  InputError(std::string_view file, LineNumber line, const std::string& cause, Reach got_to = {})
      : PuzzleError(located(file, line, cause)), reach(got_to) {}

  Reach reach{};
};

// Returns the result of the first of the forms that gives one. A form declines by returning nothing
// if the file is not for it, or by throwing InputError. One of them must give a result or throw.
template <class Result, class... Forms>
Result first_that_accepts(const Forms&... forms) {
  std::optional<Result> result;
  std::optional<InputError> farthest;
  const auto accepts = [&](const auto& form) {
    try {
      result = form();
    } catch (const InputError& error) {
      if (!farthest || error.reach > farthest->reach) farthest = error;
    }
    return result.has_value();
  };
  if ((accepts(forms) || ...)) return std::move(*result);
  throw InputError(farthest.value());
}

}  // namespace sliding_block
