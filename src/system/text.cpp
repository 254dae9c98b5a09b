#include "system/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

namespace sliding_block {
namespace {

// In UTF-8, each byte after a character's first is 10xxxxxx, and so carries six bits of the code.
constexpr int continuation_bits = 6;
constexpr int continuation_mask = 0x3F;
constexpr int continuation_marker = 0x80;

// The bytes of a quoted text that are shown: enough to recognise it, and less than a line.
constexpr std::size_t longest_quote = 60;

// The first codes that need two, three and four bytes, and the first code beyond Unicode.
constexpr std::array<char32_t, 4> thresholds{0x80, 0x800, 0x10000, 0x110000};

std::size_t length_of(char32_t code) {
  return 1 + std::upper_bound(thresholds.begin(), thresholds.end(), code) - thresholds.begin();
}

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

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  // The first byte of a longer character begins with as many 1 bits as the character has bytes.
  const auto first_byte = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first_byte));
  if (length == 0) return Character{first_byte, 1};
  if (length == 1 || length > thresholds.size() || length > text.size()) return std::nullopt;

  char32_t code = first_byte & (0x7F >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation_byte(byte)) return std::nullopt;
    code = code << continuation_bits | (byte & continuation_mask);
  }
  if (length_of(code) != length || is_surrogate(code)) return std::nullopt;
  return Character{code, length};
}

void append_character(std::string& text, char32_t code) {
  const std::size_t length = length_of(code);
  const unsigned marker =
      length == 1 ? 0 : 0xFF00 >> length;  // its low byte begins with `length` 1s
  std::size_t shift = continuation_bits * (length - 1);
  text += static_cast<char>(marker | code >> shift);
  while (shift > 0) {
    shift -= continuation_bits;
    text += static_cast<char>(continuation_marker | (code >> shift & continuation_mask));
  }
}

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

std::string quote(std::string_view text) { return '\'' + abridged(text, longest_quote) + '\''; }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::optional<int> count_in(std::string_view text) {
  int count = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, count);
  return error == std::errc{} && stop == end && count >= 0 ? std::optional(count) : std::nullopt;
}

}  // namespace sliding_block
