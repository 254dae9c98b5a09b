// Makes the reports that src/output writes, from what was read and what was found.
#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "input/read_puzzle.h"
#include "output/report.h"
#include "sliding_block.h"

namespace sliding_block {

// Turns the result of a search that did not give up into a report for src/output. A solution is
// first replayed by the rules in src/puzzle, which checks it independently of the search.
Report report_of(const Puzzle& puzzle, const std::vector<std::string>& files,
                 const Question& question, const Result& result);

// The report for -show.
Report report_to_show(const LoadedPuzzle& loaded, const Options& options);

// Adds the file's title, and for a page what it needs to save a position in the file's format.
void add_facts_of_file(Report& report, const LoadedPuzzle& loaded, const Options& options);

}  // namespace sliding_block
