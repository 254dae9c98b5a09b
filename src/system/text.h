// Reads and writes UTF-8, and makes text from outside safe to show. A file's name or contents may
// hold control characters, which a terminal would obey if a message repeated them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sliding_block {

// One character of a UTF-8 text.
struct Character {
  char32_t code = 0;
  std::size_t length = 0;  // in bytes
};

// Returns nothing if the text is empty, or does not begin with the shortest encoding of a
// character.
std::optional<Character> first_character(std::string_view text);

void append_character(std::string& text, char32_t code);

constexpr bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

// The text as valid UTF-8 on one line. Each byte of a control character, of an invisible one or of
// broken UTF-8 becomes \xNN.
std::string printable(std::string_view text);

// The printable text, cut short with "..." if the original has more than `length` bytes.
std::string abridged(std::string_view text, std::size_t length);

// The abridged text, in single quotes.
std::string quote(std::string_view text);

// Only the letters of ASCII change.
std::string lower_case(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Parses an integer from 0 to the largest int.
std::optional<int> count_in(std::string_view text);

// A count with its noun, as in "1 row" and "2 rows".
inline std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace sliding_block
