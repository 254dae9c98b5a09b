// What is asked about a puzzle.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "puzzle/move.h"
#include "search/types/limits.h"

namespace sliding_block {

enum class Aim : std::uint8_t {
  Fewest,  // the canonical solution
  Any,     // some solution, soon, and the same on every run
};

enum class Search : std::uint8_t {
  Fast,
  Plain,  // the textbook recursion alone, which always finds the fewest
};

inline constexpr std::array all_searches{Search::Fast, Search::Plain};

constexpr std::string_view name_of(Search search) {
  return search == Search::Fast ? "fast" : "plain";
}

struct Question {
  Metric metric = Metric::Step;
  std::optional<MoveCount> maximum_moves{};
  Aim aim = Aim::Fewest;
  Search search = Search::Fast;
  std::optional<Seconds> improve_for{};  // with Aim::Any: from the first solution on

  bool allows(MoveCount moves) const { return moves <= maximum_moves.value_or(moves); }
};

}  // namespace sliding_block
