// The two commands that make puzzles: -scramble prints one, and -generate writes a graded set.
#pragma once

#include "command/command.h"

namespace sliding_block {

ExitCode print_scramble(const ParsedPuzzle& parsed, const Options& options, Host& host);

// Throws os::WriteError, before it makes anything, if one of the set's files exists already.
ExitCode write_graded_set(const ParsedPuzzle& model, const Options& options, Host& host);

}  // namespace sliding_block
