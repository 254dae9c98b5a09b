// -census and -scramble: study, then print.
#pragma once

#include "cli/exit_code.h"
#include "cli/options.h"
#include "output/writer.h"

namespace sliding_block {

ExitCode print_census(const LoadedPuzzle& loaded, const Options& options, Writer& out);
ExitCode print_scramble(const LoadedPuzzle& loaded, const Options& options, Writer& out);

}  // namespace sliding_block
