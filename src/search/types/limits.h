// What a search may spend. For the fewest moves, limits decide whether there is an answer, never
// what it is.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "system/bytes.h"

namespace sliding_block {

using Seconds = std::chrono::duration<double>;
using StateCount = std::uint64_t;

struct Limits {
  std::optional<unsigned> threads{};  // default: all usable cores
  std::optional<Bytes> memory{};      // of the whole process; default: half of what is usable
  std::optional<Seconds> time{};      // default: none
  std::optional<StateCount> plain_visits{};  // by the plain search, repeats included; default: none
};

// Which of them ended a search.
enum class Shortage : std::uint8_t { Time, Memory, Other };

}  // namespace sliding_block
