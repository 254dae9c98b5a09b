// Explores every way to lay a puzzle's pieces on its floor. Each is a start, and those that can
// reach each other form a component.
//
// The starts are first counted without being listed, to see whether they fit in memory. Then they
// are listed. The components are counted by union-find over all moves, and one sweep from all the
// solved starts finds the moves that each start needs.
#pragma once

#include <optional>

#include "search/census/sweep.h"

namespace sliding_block {

struct StartCount {
  double starts = 0;  // exact up to 10^15, and infinite beyond the range of a double
  bool is_lower_bound = false;
};

// The problem must have been made for `Starts::All`, here and below.
StartCount count_starts(const Problem& problem, const Resources& resources);

class AllStarts {
 public:
  // Lists the starts. Throws LimitReached at once if they are too many for the memory.
  AllStarts(const Problem& problem, ProgressLog& log, const Resources& resources);

  // Only one of these two may be called, and only once. `draw` is as in StateSpace.
  StartsCensus census();
  std::optional<RatedStart> draw(MoveCount fewest, Seed seed);

 private:
  bool begin_with_solved();

  const Problem& problem_;
  ProgressLog& log_;
  Resources resources_;
  StartCount count_;
  ZeroHeuristic zero_heuristic_;
  GeneratorFactory factory_;
  Engine engine_;
  Keys starts_;
  std::optional<SweepsInMemory> sweep_;  // from the solved starts
};

}  // namespace sliding_block
