#include "input/line_reader.h"

#include <span>

#include "system/utf8.h"

namespace sliding_block {
namespace {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Most lines hold nothing else, and need no second look.
constexpr bool is_ordinary(char c) { return c >= ' ' && c <= '~' && c != '/'; }

constexpr bool is_space(char32_t code) {
  return code == '\t' || code == '\v' || code == '\f' || code == 0xA0 ||
         (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x205F || code == 0x3000;
}

// The byte-order mark, marks without width, and the end-of-file mark of DOS.
constexpr bool is_mark(char32_t code) {
  return code == 0xFEFF || (code >= 0x200B && code <= 0x200F) || code == 0x2060 || code == 0x1A;
}

// Drops the comment and the marks and makes all spaces alike, in place.
std::string_view tidy(std::span<char> line) {
  std::string_view rest(line.data(), line.size());
  std::size_t length = 0;
  while (!rest.empty() && !rest.starts_with("//")) {
    // A byte that is not UTF-8 is taken as Latin-1, whose non-breaking space has the same code.
    const Character character =
        first_character(rest).value_or(Character{static_cast<unsigned char>(rest.front()), 1});
    if (is_space(character.code)) {
      line[length++] = ' ';
    } else if (!is_mark(character.code)) {
      for (const char byte : rest.substr(0, character.length)) line[length++] = byte;
    }
    rest.remove_prefix(character.length);
  }
  return {line.data(), length};
}

// Often copied along with a puzzle.
bool is_markdown_fence(std::string_view text) { return text.starts_with("```"); }

}  // namespace

std::optional<Line> LineReader::next() {
  if (!put_back_.empty()) return std::exchange(put_back_, put_back_.subspan(1)).front();
  const std::int64_t first_uncommented = line_count_ - comment_count_;
  while (start_ < buffer_.size() || read_more()) {
    const std::int64_t blanks = line_count_ - comment_count_ - first_uncommented;
    const std::string_view text = trimmed(take_line());
    if (!text.empty() && !is_markdown_fence(text))
      return Line{text, LineNumber{line_count_}, blanks};
  }
  return std::nullopt;
}

std::optional<Line> LineReader::next_verbatim() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  for (const std::int64_t before = line_count_; start_ < buffer_.size() || read_more();) {
    const std::span<char> raw = take_raw_line().text;
    std::string_view text(raw.data(), raw.size());
    if (before == 0 && text.starts_with(byte_order_mark))
      text.remove_prefix(byte_order_mark.size());
    if (line_count_ > before) return Line{text, LineNumber{line_count_}};
  }
  return std::nullopt;
}

std::string_view LineReader::take_line() {
  const auto [raw, is_tidy] = take_raw_line();
  const std::string_view text(raw.data(), raw.size());
  if (is_tidy) return text;
  if (text.find("//") != std::string_view::npos) ++comment_count_;
  return tidy(raw);
}

// The only zero byte in the buffer is the one after its end, which therefore stops the scan.
LineReader::RawLine LineReader::take_raw_line() {
  std::size_t length = 0;
  bool is_tidy = true;
  for (;;) {
    const char* const line = &buffer_[start_];
    while (is_ordinary(line[length])) ++length;
    if (is_line_end(line[length])) break;
    if (line[length] != '\0') {
      is_tidy = false;
      ++length;
    } else if (!read_more()) {
      buffer_ += '\n';
    }
  }
  char* const line = &buffer_[start_];
  start_ += length + 1;
  const bool completes_crlf = follows_cr_ && line[0] == '\n';
  if (!completes_crlf) ++line_count_;
  follows_cr_ = line[length] == '\r';
  return {{line, length}, is_tidy};
}

// Keeps the unfinished line, and forgets those before it.
bool LineReader::read_more() {
  buffer_.erase(0, std::exchange(start_, 0));
  const bool has_more = source_.append_to(buffer_);
  if (source_.bytes_read().count - allowance_start_.count > largest_file.count) {
    throw InputError(
        name(), "longer than the limit of " + std::to_string(largest_file.count >> 20) + " MiB");
  }
  return has_more;
}

}  // namespace sliding_block
