// Turns a file, standard input or a string into numbered lines of UTF-8 text.
//
// Editors, shells and spreadsheets differ in their encodings, line ends, byte-order marks and kinds
// of space. This module removes those differences, so that the parsers of the formats never see
// them. Source decodes the bytes, and LineReader splits them into lines.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "input/caption.h"
#include "input/input_error.h"
#include "system/bytes.h"

namespace sliding_block {

// Supplies the text of a file, of standard input or of a string, as UTF-8. It reads one chunk at a
// time and only when asked, so even an endless input needs little memory.
class Source {
 public:
  // Throws InputError.
  static Source open(const Input& input);

  // Reads from memory. The bytes must outlive the source, and `name` is used in messages.
  Source(std::string_view name, std::string_view bytes) : name_(name), unread_(bytes) {}

  const std::string& name() const { return name_; }
  Bytes bytes_read() const { return bytes_read_; }

  // Appends the next chunk, or returns false at the end of the input. Throws InputError if reading
  // fails or the data is not text.
  bool append_to(std::string& text);

  // Whether the input has not ended, but nothing more arrives within this time.
  bool is_silent_for(std::chrono::milliseconds patience) const;

 private:
  // `unit` is the size of a code unit in bytes: 2 for UTF-16, 4 for UTF-32, and 1 for text that is
  // passed on unchanged.
  struct Encoding {
    std::size_t unit = 1;
    bool big_endian = false;
  };

  static Encoding detect_encoding(std::string_view start);
  std::string_view read(std::span<char> buffer);
  void decode(std::string_view bytes, std::string& text) const;

  std::string name_;
  std::string_view unread_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
  std::optional<Encoding> encoding_;
  Bytes bytes_read_;
};

inline constexpr Bytes largest_file = mebibytes(32);

// The characters that may separate two numbers or two cells. They include those of a CSV file.
constexpr bool is_separator(char c) { return c == ' ' || c == ',' || c == ';' || c == '"'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_separator(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_separator(text.back())) text.remove_suffix(1);
  return text;
}

struct Line {
  // It is never empty. Any `//` comment and the separators at both ends have been removed, and
  // every kind of space has been replaced by ' '.
  std::string_view text;
  LineNumber number{};
  // The number of blank lines since the previous Line, not counting lines that have a comment.
  std::int64_t blanks_above = 0;
  // The number of separators removed from its front, and how many of those were tabs, commas or
  // semicolons.
  int indent = 0;
  int empty_fields = 0;
  Caption caption{};  // in its own comment, or else in one since the previous Line
};

class LineReader {
 public:
  explicit LineReader(Source source) : source_(std::move(source)) {}

  const std::string& name() const { return source_.name(); }

  // Returns the next line that is not blank or just a comment. It is valid until the next call.
  // Throws InputError if the source does, or if it is longer than `largest_file`.
  std::optional<Line> next();

  // Like `next`, but skips no line, and removes only the line end and a byte-order mark.
  std::optional<Line> next_verbatim();

  // Whether `next` would have to wait for a pipe or a terminal for longer than this.
  bool is_silent_for(std::chrono::milliseconds patience) const {
    return buffer_.find_first_not_of(" \r\n", start_) == std::string::npos &&
           source_.is_silent_for(patience);
  }

  // Makes `next` return these lines before it reads on. They must stay valid until then.
  void put_back(std::span<const Line> lines) { put_back_ = lines; }

  // Makes the limit `largest_file` count from the current position, and not from the start of the
  // input.
  void restart_size_limit() { size_limit_start_ = source_.bytes_read(); }

  [[noreturn]] void refuse(LineNumber line, const std::string& cause) const {
    throw InputError(name(), line, cause);
  }

 private:
  struct RawLine {
    std::span<char> text;
    bool is_normalised;  // whether all its characters are ordinary
  };

  RawLine take_raw_line();
  Line take_line();
  bool read_more();

  Source source_;
  Bytes size_limit_start_;
  std::string buffer_;
  std::size_t start_ = 0;  // of the next line in the buffer
  bool follows_cr_ = false;
  std::int64_t line_count_ = 0;
  std::int64_t comment_count_ = 0;  // the number of lines that had a comment
  std::span<const Line> put_back_;
};

}  // namespace sliding_block
