// The search as its callers see it: a puzzle, a question and limits go in, a result comes out.
// Nothing behind this header parses or prints.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "puzzle/move.h"
#include "puzzle/puzzle.h"
#include "system/bytes.h"

namespace sliding_block {

using Seconds = std::chrono::duration<double>;

enum class Aim : std::uint8_t {
  Fewest,  // the canonical solution
  Any,     // some solution, soon, and the same on every run
};

struct Question {
  Metric metric = Metric::Step;
  std::optional<MoveCount> maximum_moves{};
  Aim aim = Aim::Fewest;
};

// Limits decide whether there is an answer, never what it is.
struct Limits {
  std::optional<unsigned> threads{};  // default: all usable cores
  std::optional<Bytes> memory{};      // of the whole process; default: half of what is usable
  std::optional<Seconds> time{};      // default: none
};

struct Iteration {
  MoveCount bound = 0;
  std::uint64_t states = 0;  // first reached in this iteration
  Seconds finished{};        // since the search began
};

struct Statistics {
  std::uint64_t states = 0;
  std::uint64_t iteration_count = 0;
  std::vector<Iteration> iterations;  // past 4,096, the last stands for all the rest
  Seconds elapsed{};
  Bytes spilled;  // written to the temporary file
};

struct Progress {
  MoveCount bound = 0;
  std::uint64_t states = 0;
  Seconds elapsed{};
};

// Called about ten times a second, by one thread at a time, while a search runs.
using ProgressListener = std::function<void(const Progress&)>;

enum class Verdict : std::uint8_t {
  Solved,
  Unsolvable,  // proved, within the maximum number of moves if one was given
  GaveUp,      // at a limit or an interrupt
};

struct Result {
  Verdict verdict = Verdict::GaveUp;
  std::vector<Move> moves;
  bool proved_fewest = false;
  MoveCount lower_bound = 0;  // proved: no solution has fewer moves
  std::string reason;  // why it gave up, or why it saw without searching that there is no way
  Statistics statistics;
};

// The puzzle must have no flaw.
Result solve(const Puzzle& puzzle, const Question& question, const Limits& limits = {},
             const ProgressListener& listener = {});

}  // namespace sliding_block
