#include "study/long_counts.h"

#include <algorithm>

#include "system/invariant.h"

namespace sliding_block {
namespace {

constexpr LongCounts::Digit base = 1'000'000'000'000'000'000;
constexpr std::size_t decimals_in_digit = 18;

}  // namespace

std::string LongCounts::decimal(Count count) {
  std::string text;
  for (const Digit digit : count) {
    const std::string part = std::to_string(digit);
    text.insert(0, std::string(decimals_in_digit - part.size(), '0') + part);
  }
  return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

LongCounts LongCounts::with_room_for_sums() const {
  LongCounts sums(*budget_);
  sums.length_ = length_ + (uses_highest_digit_ ? 1 : 0);
  return sums;
}

void LongCounts::push_zero() { std::fill_n(digits_.extend(length_), length_, 0); }

void LongCounts::add(std::size_t i, Count more) {
  const std::span<Digit> sum(&digits_[i * length_], length_);
  Digit carry = 0;
  for (std::size_t place = 0; place < length_; ++place) {
    sum[place] += carry + (place < more.size() ? more[place] : 0);
    carry = sum[place] >= base ? 1 : 0;
    sum[place] -= carry * base;
  }
  INVARIANT(carry == 0);
  uses_highest_digit_ = uses_highest_digit_ || sum.back() != 0;
}

}  // namespace sliding_block
