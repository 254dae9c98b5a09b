// Amounts of memory or disk, in the units that people use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "sliding_block.h"

namespace sliding_block {

constexpr Bytes kibibytes(std::size_t count) { return {count << 10}; }
constexpr Bytes mebibytes(std::size_t count) { return {count << 20}; }

// Where std::size_t has 32 bits, as in a browser, an estimate can exceed it. It must not wrap
// round.
constexpr Bytes saturated(std::uint64_t count) {
  return {static_cast<std::size_t>(std::min<std::uint64_t>(count, SIZE_MAX))};
}

// "640 KiB", "24 MiB", "12 GiB": rounded, in the largest unit that leaves two digits or loses none.
inline std::string bytes_in_words(std::uint64_t count) {
  for (const char* unit : {" bytes", " KiB", " MiB"}) {
    if (count < 10 << 10 && (count == 0 || count % 1024 != 0)) return std::to_string(count) + unit;
    count = (count + 512) / 1024;
  }
  return std::to_string(count) + " GiB";
}

inline std::string to_text(Bytes size) { return bytes_in_words(size.count); }

}  // namespace sliding_block
