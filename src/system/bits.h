// Machine words as sets of cells, and a few other operations close to the hardware.
//
// A mask, or bitboard, has one bit for each cell of a rectangle, numbered in reading order:
//
//     0  1  2  3        Shifting a mask left by 1 moves its cells one step right, and shifting it
//     4  5  6  7        left by the width moves them one step down. An anchor is its piece's lowest
//     8  9 10 11        bit, so a piece's mask is its shape's mask shifted left by the anchor.
#pragma once

#include <bit>
#include <cstdint>

namespace sliding_block {

using Word = std::uint64_t;
inline constexpr int word_bits = 64;

inline int lowest_cell(Word mask) { return std::countr_zero(mask); }
inline int count_cells(Word mask) { return std::popcount(mask); }

#ifdef __SIZEOF_INT128__
__extension__ using DoubleWord = unsigned __int128;

// This avoids a branch, because the lowest bit is as likely to be in one half as in the other.
inline int lowest_cell(DoubleWord mask) {
  const auto low = static_cast<Word>(mask);
  const Word unless_low = -Word{low == 0};
  return lowest_cell(low | (static_cast<Word>(mask >> word_bits) & unless_low)) +
         static_cast<int>(word_bits & unless_low);
}
#endif

// Calls `visit` with the number of each cell, in reading order.
template <class Mask, class Visit>
void for_each_bit(Mask cells, Visit&& visit) {
  for (; cells != 0; cells &= cells - 1) visit(lowest_cell(cells));
}

// The mixing function of the SplitMix generator (Steele, Lea and Flood 2014).
constexpr Word mixed(Word word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

// Stands in for std::bit_cast, which the libc++ of many Macs lacks.
template <class To, class From>
constexpr To same_bits(const From& from) {
  return __builtin_bit_cast(To, from);
}

// A read that misses the cache takes about a hundred nanoseconds, but many such reads can be under
// way at once. So a loop should request its memory with this function well before it reads it.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace sliding_block
