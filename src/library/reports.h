// Makes the reports that src/output writes, from what was read and what was found.
#pragma once

#include "output/report.h"
#include "sliding_block.h"

namespace sliding_block {

// The result must be decided. The report refers to the parsed puzzle.
Report report_of(const ParsedPuzzle& parsed, const Question& question, const Result& result);

}  // namespace sliding_block
