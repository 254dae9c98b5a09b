// What the tester has made of a solver's output.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "input/input_error.h"
#include "puzzle/move.h"

namespace sliding_block {

enum class Ruling : std::uint8_t {
  Verified,
  Rejected,
  Undecided,  // the search gave up
};

// The kind of a verdict. The names are a contract.
enum class Ground : std::uint8_t {
  // Verified
  Solution,
  NoSolution,       // within the tester's maximum, if it has one
  NoneWithinBound,  // which the input has chosen itself
  // Rejected
  NoOutput,
  Malformed,
  Illegal,
  WrongFrame,
  Unsolved,
  TooLong,
  Miscounted,
  WrongBound,
  FalseDenial,
};

constexpr std::string_view name_of(Ground ground) {
  constexpr auto names = std::to_array<std::string_view>(
      {"solution", "no_solution", "own_bound", "no_output", "malformed", "illegal", "wrong_frame",
       "unsolved", "too_long", "miscounted", "wrong_bound", "false_denial"});
  return names[index_of(ground)];
}

struct MoveTally {
  std::optional<std::int64_t> replayed{};  // in the tester's metric; nothing for a denial
  std::optional<MoveCount> announced{};
  std::optional<MoveCount> fewest{};  // only if it has been proved
};

struct Judgement {
  Ruling ruling{};
  Ground ground{};
  std::string reason{};
  std::optional<LineNumber> line{};  // of a rejection
  MoveTally moves{};
};

}  // namespace sliding_block
