// A list of counts that may be of any size. Each is a row of digits in base 10^18, the lowest
// first, and all rows of one list are equally long.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "search/resources/buffer.h"

namespace sliding_block {

class LongCounts {
 public:
  using Digit = std::uint64_t;
  using Count = std::span<const Digit>;

  static constexpr std::array<Digit, 1> one{1};
  static std::string decimal(Count count);

  explicit LongCounts(MemoryBudget& budget) : budget_(&budget), digits_(budget) {}

  // An empty list, whose rows can hold the sum of a billion billion of these.
  LongCounts with_room_for_sums() const;

  Count operator[](std::size_t i) const { return {&digits_[i * length_], length_}; }
  void push_zero();
  void add(std::size_t i, Count more);

 private:
  MemoryBudget* budget_;
  Buffer<Digit> digits_;
  std::size_t length_ = 1;
  bool uses_highest_digit_ = false;
};

}  // namespace sliding_block
