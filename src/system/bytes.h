// An amount of memory or disk.
#pragma once

#include <compare>
#include <cstddef>

namespace sliding_block {

struct Bytes {
  std::size_t count = 0;

  friend auto operator<=>(const Bytes&, const Bytes&) = default;
};

constexpr Bytes kibibytes(std::size_t count) { return {count << 10}; }
constexpr Bytes mebibytes(std::size_t count) { return {count << 20}; }

}  // namespace sliding_block
