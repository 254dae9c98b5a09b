// Splits a line into fields, which are the pieces of text between separators, and says what they
// are: numbers, terrain or a tray's size.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle.h"
#include "system/text.h"

namespace sliding_block {

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || is_capital(c); }
constexpr bool is_name_symbol(char c) { return is_letter(c) || is_digit(c); }

template <class Range, class Test>
bool is_true_of_any(const Range& range, Test test) {
  return std::any_of(range.begin(), range.end(), test);
}

template <class Range, class Test>
bool is_true_of_all(const Range& range, Test test) {
  return std::all_of(range.begin(), range.end(), test);
}

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Removes the next field from the text and returns it; empty if there is none.
std::string_view take_field(std::string_view& text);

std::vector<std::string_view> fields_in(std::string_view text);

// Returns the text from the start of `first` to the end of `last`. Both must be views of the same
// string.
inline std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<std::size_t>(last.data() - first.data()) + last.size()};
}

// Returns the terrain that a cell such as "_", "##" or "===" stands for. Returns nothing for a
// name, or for a mixture of symbols.
std::optional<Terrain> terrain_in(std::string_view cell);

// Parses an integer of at most nine digits, so that the sum of two still fits in an int.
std::optional<int> number_in(std::string_view field);

// Parses the text into `numbers`. Returns false unless the text is exactly that many integers.
bool read_numbers(std::string_view text, std::span<int> numbers);

template <std::size_t Count>
std::optional<std::array<int, Count>> numbers_in(std::string_view text) {
  std::array<int, Count> numbers{};
  return read_numbers(text, numbers) ? std::optional(numbers) : std::nullopt;
}

// Returns an error message for a text that `numbers_in` has rejected. `expected` names the numbers
// that should be there.
std::string why_not_numbers(std::string_view text, std::string_view expected);

// Parses a header, which is "4 5" or "4x5", as the width and then the height.
std::optional<Size> size_in(std::string_view text);

// Returns an error message if the size that this header gives is beyond the limits.
std::optional<std::string> why_no_tray(Size size, std::string_view header);

// "4 5" for a header, or "4x5" for a message.
inline std::string width_and_height(Size size, char between = ' ') {
  return std::to_string(size.width) + between + std::to_string(size.height);
}

constexpr Size transposed(Size size) { return {size.width, size.height}; }

// Whether the text has two letters in a row. Any byte outside ASCII counts as a letter.
bool has_word(std::string_view text);

// Whether a line can be neither a header nor a line of numbers, even a mistyped one. That is so if
// it has no digits, or if it has a word and does not look like numbers with a remark. A row of
// letters passes this test too, so only a reader that expects numbers may rely on it alone.
bool could_be_title(std::string_view text);

inline constexpr std::size_t most_title_lines = 100;

}  // namespace sliding_block
