// Decides whether a solver's output is a correct answer to a puzzle.
//
// A solution is checked by replaying its moves with the rules in src/core. A search is needed
// only to check that something does not exist: a solution, if the output says that there is none,
// or a shorter solution, if -fewest is given.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/puzzle.h"
#include "input/input_error.h"
#include "input/line_reader.h"
#include "sliding_block.h"
#include "tester/solution_text.h"

namespace sliding_block {

// What the tester requires of the output, and how much it may spend on searching.
struct Requirements {
  Question question;                   // the metric, and the most moves allowed
  bool fewest = false;                 // whether a solution must be as short as any
  Limits limits{};                     // the time limit counts from `began`
  std::optional<AnswerForm> strict{};  // with -strict: the only form that is accepted
  // Tests replace this with a faulty search.
  Result (*solver)(const Puzzle&, const Question&, const Limits&, const ProgressListener&) = solve;
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
};

enum class JudgementStatus : std::uint8_t {
  Verified,
  Rejected,
  Undecided,  // the search gave up
};

// Why the output was verified or rejected. -output json prints these names, and grading scripts
// rely on them.
enum class JudgementKind : std::uint8_t {
  // Verified
  Solution,
  NoSolution,       // there is none, or none within the tester's -maximum_moves
  NoneWithinBound,  // there is none within a bound that the output itself chose
  // Rejected
  NoOutput,
  Malformed,
  Illegal,
  WrongFrame,
  Unsolved,  // the moves are legal, but do not reach the goal
  TooLong,
  Miscounted,       // the moves are not as many as announced, or a line holds several
  WrongBound,       // with -strict: "no solution" is claimed for a bound that was not asked
  FalseNoSolution,  // the output says that there is no solution, but there is one
};

constexpr std::string_view name_of(JudgementKind kind) {
  constexpr auto names = std::to_array<std::string_view>(
      {"solution", "no_solution", "own_bound", "no_output", "malformed", "illegal", "wrong_frame",
       "unsolved", "too_long", "miscounted", "wrong_bound", "false_denial"});
  return names[index_of(kind)];
}

struct MoveCounts {
  std::optional<std::int64_t> replayed{};  // in the tester's metric, if there was a replay
  std::optional<MoveCount> announced{};    // by the first line of frames or the short notation
  std::optional<MoveCount> fewest{};       // only if it has been proved
};

struct Judgement {
  JudgementStatus status{};
  JudgementKind kind{};
  std::string reason{};
  std::optional<LineNumber> line{};  // of a rejection
  MoveCounts moves{};
};

// Input that cannot be read as text throws InputError, except with -strict, where it is rejected.
Judgement judge(const Puzzle& puzzle, Source input, Requirements requirements);

}  // namespace sliding_block
