// The two commands that make puzzles: -scramble prints one, and -generate writes a graded set.
#pragma once

#include "cli/program.h"
#include "output/writer.h"

namespace sliding_block {

ExitCode print_scramble(const LoadedPuzzle& loaded, const Options& options, Writer& out);

// Throws WriteError, before it makes anything, if one of the set's files exists already.
ExitCode write_graded_set(const LoadedPuzzle& loaded, const Options& options, Writer& out);

}  // namespace sliding_block
