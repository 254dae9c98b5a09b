// Counts the shortest solutions by dynamic programming, one move at a time: the number of paths to
// a position is the sum of the numbers of paths to its parents. The count follows only those
// children that are one move nearer to the goal, according to the closed list of a backward search.
//
// The closed list stores fingerprints, so it can wrongly report a position as present. That cannot
// change the count: every move that is followed is legal, and only the paths that end in a solved
// position after the fewest moves are counted.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "search/exact/closed_list.h"
#include "search/movegen/move_generator.h"
#include "system/memory.h"

namespace sliding_block {

// A list of whole numbers of any size. Each number is a row of digits in base 10^18, the lowest
// first, and all rows of one list are equally long.
class LongCounts {
 public:
  using Digit = std::uint64_t;
  using Count = std::span<const Digit>;

  static constexpr std::array<Digit, 1> one{1};
  static std::string decimal(Count count);

  explicit LongCounts(MemoryBudget& budget) : budget_(&budget), digits_(budget) {}

  // Returns an empty list whose rows are long enough for the sum of 10^18 numbers from this list.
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

// Returns the count in decimal. The closed list must come from a breadth-first search that began at
// all solved positions and did not canonicalise by symmetry.
std::string count_solutions(Keys start, MoveCount fewest, MoveGenerator& generator,
                            ClosedPositions& closed_list, const Resources& resources);

}  // namespace sliding_block
