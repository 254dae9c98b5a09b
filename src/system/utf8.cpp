#include "system/utf8.h"

#include <algorithm>
#include <array>
#include <bit>

namespace sliding_block {
namespace {

// The first codes that need two, three, four and (were there any) five bytes.
constexpr std::array<char32_t, 4> thresholds{0x80, 0x800, 0x10000, 0x110000};

std::size_t length_of(char32_t code) {
  return 1 + std::upper_bound(thresholds.begin(), thresholds.end(), code) - thresholds.begin();
}

}  // namespace

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return Character{lead, 1};
  if (length == 1 || length > thresholds.size() || length > text.size()) return std::nullopt;

  char32_t code = lead & (0x7F >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation_byte(byte)) return std::nullopt;
    code = code << 6 | (byte & 0x3F);
  }
  if (length_of(code) != length || is_surrogate(code)) return std::nullopt;
  return Character{code, length};
}

void append_character(std::string& text, char32_t code) {
  const std::size_t length = length_of(code);
  const unsigned marker = length == 1 ? 0 : 0xFF00 >> length;
  std::size_t shift = 6 * (length - 1);
  text += static_cast<char>(marker | code >> shift);
  while (shift > 0) {
    shift -= 6;
    text += static_cast<char>(0x80 | (code >> shift & 0x3F));
  }
}

}  // namespace sliding_block
