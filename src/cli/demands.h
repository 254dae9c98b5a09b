// What the tester asks of a solver's output, and what it may spend on checking that.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "search/solve.h"

namespace sliding_block {

enum class AnswerForm : std::uint8_t { Frames, Moves };

struct Demands {
  Question question;                   // the metric, and the most moves allowed
  bool fewest = false;                 // whether a solution must be as short as any
  Limits limits{};                     // its time runs from `began`
  std::optional<AnswerForm> strict{};  // the one form that is taken, to the letter
  Result (*solver)(const Puzzle&, const Question&, const Limits&, const ProgressListener&) = solve;
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
};

}  // namespace sliding_block
