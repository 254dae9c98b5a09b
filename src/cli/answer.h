// From what the search found to what the outputs tell.
#pragma once

#include <string>
#include <vector>

#include "output/report.h"
#include "puzzle/replay.h"
#include "search/solve.h"

namespace sliding_block {

// For a search that has decided. The plain rules replay its solution.
inline Report report_of(const Puzzle& puzzle, const std::vector<std::string>& files,
                        const Question& question, const Result& result) {
  Report report{puzzle, files, question.metric, question.maximum_moves};
  report.reason = result.reason;
  report.proved_fewest = result.proved_fewest;
  if (result.verdict == Verdict::Solved)
    report.solution = replay(puzzle, question.metric, result.moves);
  return report;
}

}  // namespace sliding_block
