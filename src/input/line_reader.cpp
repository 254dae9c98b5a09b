#include "input/line_reader.h"

#include <algorithm>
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

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_separator(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_separator(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

std::optional<Line> LineReader::next() {
  while (const std::optional<std::string_view> line = next_plain_line()) {
    const std::string_view text = trimmed(*line);
    if (!text.empty()) return Line{text, LineNumber{line_count_}};
  }
  return std::nullopt;
}

std::optional<std::string_view> LineReader::next_plain_line() {
  const auto has_byte = [&](std::size_t offset) {
    return start_ + offset < buffer_.size() || read_more();
  };
  if (last_line_end_ == '\r' && has_byte(0) && buffer_[start_] == '\n') ++start_;
  if (!has_byte(0)) return std::nullopt;

  std::size_t length = 0;
  bool is_tidy = true;
  for (; has_byte(length); ++length) {
    const char byte = buffer_[start_ + length];
    if (is_ordinary(byte)) continue;
    if (is_line_end(byte)) break;
    is_tidy = false;
  }
  const std::span<char> line(&buffer_[start_], length);
  last_line_end_ = buffer_[start_ + length];
  start_ = std::min(start_ + length + 1, buffer_.size());
  ++line_count_;
  return is_tidy ? std::string_view(line.data(), length) : tidy(line);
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
