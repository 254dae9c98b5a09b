// The parts of a line: fields between separators, the numbers among them, and what tells a title
// from mistyped numbers.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sliding_block {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Two letters in a row, in any script.
bool has_word(std::string_view text);

std::string lower_case(std::string_view text);

// Removes the next field from the text and returns it; empty if there is none.
std::string_view take_field(std::string_view& text);

std::vector<std::string_view> fields_in(std::string_view text);

// A whole number of at most nine digits, so that the sum of two still fits an int.
std::optional<int> number_in(std::string_view field);

// Two parts of one text, and all between them.
inline std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<std::size_t>(last.data() - first.data()) + last.size()};
}

// A whole number from 0 to the largest int.
std::optional<int> count_in(std::string_view field);

// Whether the text is just so many numbers.
bool read_numbers(std::string_view text, std::span<int> numbers);

template <std::size_t Count>
std::optional<std::array<int, Count>> numbers_in(std::string_view text) {
  std::array<int, Count> numbers{};
  return read_numbers(text, numbers) ? std::optional(numbers) : std::nullopt;
}

// Says what was expected of a text that `numbers_in` refused, and why it is not that.
std::string why_not_numbers(std::string_view text, std::string_view expected);

// Whether a line above the data may be skipped: it has no digits, or it has a word and does not
// look like data with a remark.
bool is_title(std::string_view text);

inline constexpr int most_title_lines = 100;

}  // namespace sliding_block
