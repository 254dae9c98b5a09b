// Makes the puzzles of -generate, on all threads.
//
// Each puzzle of the set has its own series of attempts (see annealing.h), and the result of an
// attempt depends only on the seed and on those two numbers. The threads make attempts ahead of
// time, but the results are judged strictly in order, always in the series of the first puzzle that
// is still missing. So the set does not depend on the threads.
//
// Hard drafts are scarce: Red Donkey's pieces make only a handful that need 100 steps. So a draft
// goes to the hardest missing puzzle that it can supply, whichever it was found for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "search/control/job.h"
#include "search/generate/finisher.h"

namespace sliding_block {

// The fewest moves that the puzzle with this index is to take.
inline MoveCount moves_of(const SetRequest& set, std::size_t puzzle) {
  const std::uint64_t gaps = std::max<std::uint64_t>(1, set.count - 1);
  return set.least +
         static_cast<MoveCount>((puzzle * std::uint64_t(set.most - set.least) + gaps / 2) / gaps);
}

// The job of `generate`. The model must have a goal. Throws LimitReached, also if the attempts stop
// finding anything new. It has then handed over every puzzle that it has made, even if an easier
// one is missing.
void make_graded_set(const Problem& model, const SetRequest& request, const TakePuzzle& take,
                     ProgressLog& log, const Resources& resources);

}  // namespace sliding_block
