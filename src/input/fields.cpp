#include "input/fields.h"

#include <charconv>

#include "core/formats.h"
#include "input/line_reader.h"
#include "puzzle/names.h"
#include "system/text.h"

namespace sliding_block {
namespace {

constexpr int largest_number = 999'999'999;

std::string_view without_sign(std::string_view field) {
  return field.starts_with('-') || field.starts_with('+') ? field.substr(1) : field;
}

// Whether the field is an integer, however large.
bool is_number(std::string_view field) {
  const std::string_view digits = without_sign(field);
  return !digits.empty() && is_true_of_all(digits, is_digit);
}

constexpr std::optional<Terrain> terrain_of(char symbol) {
  if (symbol == '_' || symbol == '.') return Terrain::Floor;
  if (symbol == '#' || symbol == '*') return Terrain::Wall;
  return symbol == '=' ? std::optional(Terrain::Gate) : std::nullopt;
}

}  // namespace

std::string_view take_field(std::string_view& text) {
  std::size_t first = 0;
  while (first < text.size() && is_separator(text[first])) ++first;
  std::size_t end = first;
  while (end < text.size() && !is_separator(text[end])) ++end;
  const std::string_view field(text.data() + first, end - first);
  text.remove_prefix(end);
  return field;
}

std::vector<std::string_view> fields_in(std::string_view text) {
  std::vector<std::string_view> fields;
  for (std::string_view field; !(field = take_field(text)).empty();) fields.push_back(field);
  return fields;
}

std::optional<Terrain> terrain_in(std::string_view cell) {
  const std::optional<Terrain> first = cell.empty() ? std::nullopt : terrain_of(cell.front());
  const auto is_same = [&](char symbol) { return terrain_of(symbol) == first; };
  return first && is_true_of_all(cell, is_same) ? first : std::nullopt;
}

std::optional<int> number_in(std::string_view field) {
  int number = 0;
  return read_numbers(field, {&number, 1}) ? std::optional(number) : std::nullopt;
}

// This makes a single pass over the bytes, because reading a large block file spends most of its
// time here.
bool read_numbers(std::string_view text, std::span<int> numbers) {
  const char* at = text.data();
  const char* const end = at + text.size();
  for (int& number : numbers) {
    int sign = 1;
    for (; at != end && !is_digit(*at); ++at) {
      if (is_separator(*at)) continue;
      if (*at != '-' && *at != '+') return false;
      if (*at++ == '-') sign = -1;
      break;
    }
    if (at == end || !is_digit(*at)) return false;

    int value = *at++ - '0';
    for (; at != end && is_digit(*at); ++at) {
      if (value > largest_number / 10) return false;
      value = value * 10 + (*at - '0');
    }
    if (at != end && !is_separator(*at++)) return false;
    number = sign * value;
  }
  return at == end;
}

std::string why_not_numbers(std::string_view text, std::string_view expected) {
  const std::string start = "expected '" + std::string(expected) + "' but found " + quote(text);
  int count = 0;
  for (std::string_view field; !(field = take_field(text)).empty(); ++count) {
    if (!is_number(field)) {
      return start + ": " + quote(field) + " is not a whole number (a comment begins with //)";
    }
    if (!number_in(field)) return start + ": the number " + quote(field) + " is too large";
  }
  return start + ", which is " + counted(count, "number");
}

std::optional<Size> size_in(std::string_view text) {
  const std::size_t gap = std::min(text.find_first_of("xX"), text.size());
  if (gap == text.size()) {
    const auto sides = numbers_in<2>(text);
    return sides ? std::optional(Size{sides->back(), sides->front()}) : std::nullopt;
  }
  const std::optional<int> width = number_in(trimmed(text.substr(0, gap)));
  const std::optional<int> height = number_in(text.substr(gap + 1));
  return width && height ? std::optional(Size{*height, *width}) : std::nullopt;
}

std::optional<std::string> why_no_tray(Size size, std::string_view header) {
  if (is_tray(size)) return std::nullopt;
  return "the tray's size is " + quote(header) + ", but each side must be from 1 to " +
         std::to_string(longest_side);
}

bool has_word(std::string_view text) {
  const auto is_letter_byte = [](char c) { return is_letter(c) || (c & 0x80) != 0; };
  return std::adjacent_find(text.begin(), text.end(), [&](char first, char second) {
           return is_letter_byte(first) && is_letter_byte(second);
         }) != text.end();
}

bool could_be_title(std::string_view text) {
  if (!is_true_of_any(text, is_digit)) return true;
  if (!has_word(text)) return false;
  int fields = 0;
  int numbers = 0;
  for (std::string_view field; !(field = take_field(text)).empty();) {
    ++fields;
    if (is_number(field)) ++numbers;
    const bool looks_like_block = numbers == 3;
    const bool begins_with_size = numbers == 2 && fields == 2;
    if (looks_like_block || begins_with_size) return false;
  }
  return true;
}

}  // namespace sliding_block
