#include "cli/option_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "input/fields.h"
#include "system/printable.h"

namespace sliding_block {
namespace {

// The fewest letters to insert, delete or replace.
std::size_t edit_distance(std::string_view word, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : word) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t by_replacing = diagonal + (letter == name[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({by_replacing, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

struct Quantity {
  double amount = 0;
  std::string unit;  // in lower case
};

// A number above zero, perhaps with a decimal point, and whatever follows it.
std::optional<Quantity> quantity_in(std::string_view text) {
  double digits = 0;
  std::optional<double> divisor;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.front() == '.' && !divisor) {
      divisor = 1;
    } else if (is_digit(text.front())) {
      digits = digits * 10 + (text.front() - '0');
      if (divisor) *divisor *= 10;
    } else {
      break;
    }
  }
  const double amount = digits / divisor.value_or(1);
  if (!std::isnormal(amount)) return std::nullopt;
  return Quantity{amount, lower_case(text)};
}

std::optional<double> bytes_in(const Quantity& quantity) {
  // A small bare number was surely meant to have a unit.
  if (quantity.unit.empty() && quantity.amount >= mebibytes(1).count) return quantity.amount;
  double bytes = quantity.amount;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    bytes *= 1024;
    for (const char* ending : {"", "b", "ib"}) {
      if (quantity.unit == prefix + ending) return bytes;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string suggestion(std::string_view word, std::span<const std::string_view> names) {
  const std::string typed = lower_case(word);
  std::size_t least = std::max<std::size_t>(3, typed.size() / 2);
  std::string_view nearest;
  for (const std::string_view name : names) {
    const bool is_abbreviation = typed.size() > 1 && name.starts_with(typed);
    const std::size_t distance = is_abbreviation ? 1 : edit_distance(typed, name);
    if (distance >= least) continue;
    least = distance;
    nearest = name;
  }
  return nearest.empty() ? "" : "; did you mean " + std::string(nearest) + "?";
}

int OptionValue::as_count(int least, int most) const {
  const std::optional<int> count = count_in(text);
  if (!count || *count < least || *count > most) {
    refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *count;
}

std::optional<int> OptionValue::as_count_or(std::string_view word) const {
  const std::optional<int> count = count_in(text);
  if (!count && text != word)
    refuse("a number of moves, or " + std::string(word), suggestion(text, std::array{word}));
  return count;
}

Seed OptionValue::as_seed() const {
  std::uint64_t seed = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, seed);
  if (error != std::errc{} || stop != end)
    refuse("a whole number from 0 to " + std::to_string(UINT64_MAX));
  return Seed{seed};
}

Seconds OptionValue::as_seconds() const {
  constexpr double most = 1e9;  // which a clock that counts nanoseconds can still add
  const std::optional<Quantity> time = quantity_in(text);
  if (!time || !(time->unit.empty() || time->unit == "s") || time->amount > most) {
    refuse("a number of seconds above 0 and up to a billion, such as 60 or 0.5");
  }
  return Seconds(time->amount);
}

Bytes OptionValue::as_bytes() const {
  constexpr auto most = static_cast<double>(std::numeric_limits<std::size_t>::max());
  const std::optional<Quantity> quantity = quantity_in(text);
  const std::optional<double> bytes = quantity ? bytes_in(*quantity) : std::nullopt;
  if (!bytes || *bytes < 1 || *bytes >= most) {
    refuse("an amount with the unit K, M, G or T, such as 512M or 1.5G");
  }
  return {static_cast<std::size_t>(*bytes)};
}

std::size_t OptionValue::place_among(std::span<const std::string_view> names) const {
  const auto place = std::find(names.begin(), names.end(), text);
  if (place != names.end()) return place - names.begin();
  std::string list(names.front());
  for (const std::string_view name : names.subspan(1)) {
    list += (name == names.back() ? " or " : ", ") + std::string(name);
  }
  refuse(list, suggestion(text, names));
}

void OptionValue::refuse(const std::string& wanted, const std::string& hint) const {
  const std::string found = text.empty() ? "" : ", not " + quote(text) + hint;
  throw UsageError(std::string(option) + " needs " + wanted + found);
}

}  // namespace sliding_block
