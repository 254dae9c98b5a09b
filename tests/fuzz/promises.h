// What the readers promise for any bytes at all. A broken promise aborts, which the fuzzer reports.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "core/flaw.h"
#include "input/read_puzzle.h"
#include "puzzle/goal_places.h"
#include "system/text.h"

namespace sliding_block::test {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool promise) {
  if (!promise) std::abort();
}

inline void require_fit_to_show(std::string_view message) {
  require(!message.empty() && message.size() < 2000 && printable(message) == message);
}

// Either a puzzle that has no flaw and is in reading order, or an InputError.
template <class Read>
void require_puzzle_or_refusal(Read read) {
  try {
    const LoadedPuzzle loaded = read();
    const Puzzle& puzzle = loaded.puzzle;
    const auto by_anchor = [](const auto& a, const auto& b) {
      return first_anchor(a) < first_anchor(b);
    };
    require(!find_flaw(puzzle));
    require(std::is_sorted(puzzle.pieces.begin(), puzzle.pieces.end(), by_anchor));
    const std::vector<Goal> goals = goals_in_lanes(puzzle);
    require(std::is_sorted(goals.begin(), goals.end(), by_anchor));
    for (const Goal& goal : puzzle.goals) {
      require(!goal.piece || puzzle.piece(*goal.piece).shape == goal.shape);
    }
    for (const std::string& note : loaded.notes) require_fit_to_show(note);
  } catch (const InputError& error) {
    require_fit_to_show(error.what());
  }
}

}  // namespace sliding_block::test
