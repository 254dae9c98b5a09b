#include "system/printable.h"

#include <algorithm>
#include <array>
#include <utility>

#include "system/utf8.h"

namespace sliding_block {
namespace {

bool is_visible(char32_t code) {
  constexpr std::array<std::pair<char32_t, char32_t>, 7> hidden{{
      {0x00, 0x1F},      // controls
      {0x7F, 0x9F},      // more controls
      {0x200B, 0x200F},  // marks without width
      {0x2028, 0x202E},  // line breaks, and changes of the writing direction
      {0x2060, 0x2069},  // more of both kinds
      {0xFEFF, 0xFEFF},  // the byte-order mark
      {0xFFFE, 0xFFFF},  // not characters
  }};
  return std::none_of(hidden.begin(), hidden.end(), [&](const auto& range) {
    return code >= range.first && code <= range.second;
  });
}

std::string escaped(unsigned char byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {'\\', 'x', digits[byte / 16], digits[byte % 16]};
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<Character> character = first_character(text);
    if (character && is_visible(character->code)) {
      shown += text.substr(0, character->length);
      text.remove_prefix(character->length);
    } else {
      shown += escaped(text.front());
      text.remove_prefix(1);
    }
  }
  return shown;
}

std::string abridged(std::string_view text, std::size_t length) {
  if (text.size() <= length) return printable(text);
  while (length > 0 && is_continuation_byte(text[length])) --length;
  return printable(text.substr(0, length)) + "...";
}

std::string quote(std::string_view text) { return '\'' + abridged(text, 60) + '\''; }

}  // namespace sliding_block
