// Lines as their writer meant them. This is the one place that knows how editors, shells and
// spreadsheets differ: in line ends, byte-order marks, kinds of space and padding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "input/input_error.h"
#include "input/source.h"

namespace sliding_block {

inline constexpr Bytes largest_file = mebibytes(32);

// What may stand between two numbers or two cells.
constexpr bool is_separator(char c) { return c == ' ' || c == ',' || c == ';' || c == '"'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_separator(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_separator(text.back())) text.remove_suffix(1);
  return text;
}

struct Line {
  // Not empty, without its `//` comment and without separators at either end. Every kind of space
  // has become ' '.
  std::string_view text;
  LineNumber number{};
  std::int64_t blanks_above = 0;  // the blank lines since the one before; a comment is not blank
};

class LineReader {
 public:
  explicit LineReader(Source source) : source_(std::move(source)) {}

  const std::string& name() const { return source_.name(); }

  // The next line that says anything, valid until the next call. Throws InputError if the source
  // does, or runs on for more than `largest_file`.
  std::optional<Line> next();

  // The same, but every line, and as it stands: only its end and a byte-order mark are taken off.
  std::optional<Line> next_verbatim();

  // The next calls return these lines again, which must outlive that.
  void put_back(std::span<const Line> lines) { put_back_ = lines; }

  // Counts `largest_file` from here instead of from the start.
  void renew_allowance() { allowance_start_ = source_.bytes_read(); }

  [[noreturn]] void refuse(LineNumber line, const std::string& cause) const {
    throw InputError(name(), line, cause);
  }

 private:
  struct RawLine {
    std::span<char> text;
    bool is_tidy;
  };

  RawLine take_raw_line();
  std::string_view take_line();
  bool read_more();

  Source source_;
  Bytes allowance_start_;
  std::string buffer_;
  std::size_t start_ = 0;  // of the next line in the buffer
  bool follows_cr_ = false;
  std::int64_t line_count_ = 0;
  std::int64_t comment_count_ = 0;  // of the lines that had one
  std::span<const Line> put_back_;
};

}  // namespace sliding_block
