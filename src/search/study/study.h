// The entry points for studying a puzzle that are not in sliding_block.h: -scramble, -generate, and
// the censuses as a batch takes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "search/control/resources.h"
#include "search/model/problem.h"
#include "sliding_block.h"

namespace sliding_block {

// These two use memory and threads that the caller provides.
Finding<Census> take_census_within(const Puzzle& puzzle, Metric metric, const Limits& limits,
                                   const Allowance& allowance,
                                   const ProgressListener& listener = {});
Finding<StartsCensus> count_all_starts_within(const Puzzle& puzzle, Metric metric,
                                              const Limits& limits, const Allowance& allowance,
                                              const ProgressListener& listener = {});

enum class Seed : std::uint64_t {};

struct ScrambleRequest {
  std::optional<MoveCount> fewest{};  // the moves that it should need; by default, the most
  Seed seed{};
  Starts starts = Starts::Reachable;
  bool wants_solution = false;  // of the new start, as the result's moves
};

// Returns one of those starts, or Unsolvable if none takes so many moves.
Finding<RatedStart> scramble(const Puzzle& puzzle, Metric metric, const ScrambleRequest& request,
                             const Limits& limits = {}, const ProgressListener& listener = {});

// A graded set of puzzles, whose fewest moves are spread evenly from `least` to `most`.
struct SetRequest {
  std::size_t count = 1;
  MoveCount least = 1;  // at least 1
  MoveCount most = 1;
  Seed seed{};

  MoveCount moves_of(std::size_t puzzle) const {
    const std::uint64_t gaps = std::max<std::uint64_t>(1, count - 1);
    return least + static_cast<MoveCount>((puzzle * std::uint64_t(most - least) + gaps / 2) / gaps);
  }
};

struct NewPuzzle {
  Puzzle puzzle;
  std::vector<Move> solution;  // the canonical one
};

// Is called for each puzzle in order, by one thread at a time.
using TakePuzzle = std::function<void(const NewPuzzle&)>;

// Makes new puzzles like the model. The result is Solved once it has made them all, and Unsolvable
// if the model has no goal.
Result generate(const Puzzle& model, Metric metric, const SetRequest& request,
                const TakePuzzle& take, const Limits& limits = {},
                const ProgressListener& listener = {});

}  // namespace sliding_block
