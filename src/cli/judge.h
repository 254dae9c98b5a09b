// The tester's judgement on what a solver printed. Moves are replayed by the plain rules; only
// claims that something does not exist (a solution, or a shorter one) call on the search. Where the
// fast search agrees with such a claim, the plain one gets a chance to refute it.
#pragma once

#include <cstdint>
#include <string>

#include "input/solution_reader.h"
#include "puzzle/puzzle.h"
#include "search/solve.h"

namespace sliding_block {

struct Demands {
  Question question;    // the metric, and the most moves allowed
  bool fewest = false;  // whether a solution must be as short as any
  Limits limits{};      // on the search
  Result (*solver)(const Puzzle&, const Question&, const Limits&, const ProgressListener&) = solve;
};

enum class Ruling : std::uint8_t {
  Verified,
  Rejected,
  Undecided,  // the search gave up
};

struct Judgement {
  Ruling ruling{};
  std::string reason;  // for a rejection it begins "line 12: "
};

// Throws InputError if the reader does.
Judgement judge(const Puzzle& puzzle, SolutionReader& solution, const Demands& demands);

}  // namespace sliding_block
