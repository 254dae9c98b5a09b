#include "search/engine/packed_run.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace sliding_block {
namespace {

constexpr int bits_per_byte = 7;
constexpr std::uint32_t continues = 1U << bits_per_byte;

void radix_sort(Buffer<std::uint32_t>& numbers, Buffer<std::uint32_t>& scratch) {
  constexpr int digit_bits = 11;
  constexpr std::uint32_t digits = 1U << digit_bits;
  if (numbers.size() < digits / 8) return std::sort(numbers.begin(), numbers.end());
  scratch.resize(numbers.size());
  for (int shift = 0; shift < 32; shift += digit_bits) {
    std::array<std::uint32_t, digits> starts{};
    for (const std::uint32_t number : numbers) ++starts[(number >> shift) % digits];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint32_t number : numbers)
      scratch[starts[(number >> shift) % digits]++] = number;
    std::swap(numbers, scratch);
  }
}

}  // namespace

void pack_run(Buffer<std::uint32_t>& numbers, Buffer<std::uint32_t>& scratch,
              Buffer<std::byte>& packed) {
  radix_sort(numbers, scratch);
  std::uint32_t previous = 0;
  for (const std::uint32_t number : numbers) {
    std::uint32_t gap = number - std::exchange(previous, number);
    for (; gap >= continues; gap >>= bits_per_byte) {
      packed.push_back(static_cast<std::byte>(gap | continues));
    }
    packed.push_back(static_cast<std::byte>(gap));
  }
}

void unpack_run(std::span<const std::byte> packed, Buffer<std::uint32_t>& numbers) {
  numbers.resize(packed.size());
  std::size_t count = 0;
  std::uint32_t number = 0;
  int shift = 0;
  for (const std::byte byte : packed) {
    const auto bits = std::to_integer<std::uint32_t>(byte);
    const bool is_last = bits < continues;
    number += bits % continues << shift;
    numbers[count] = number;
    count += is_last ? 1 : 0;
    shift = is_last ? 0 : shift + bits_per_byte;
  }
  numbers.resize(count);
}

}  // namespace sliding_block
