// UTF-8, one character at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sliding_block {

struct Character {
  char32_t code = 0;
  std::size_t length = 0;  // in bytes
};

// Nothing if the text is empty or does not begin with the shortest encoding of a character.
std::optional<Character> first_character(std::string_view text);

void append_character(std::string& text, char32_t code);

constexpr bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

}  // namespace sliding_block
