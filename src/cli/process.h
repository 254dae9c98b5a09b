// The solver and the tester as processes: their standard streams, Ctrl-C and the line of progress.
#pragma once

#include "command/command.h"

namespace sliding_block {

// The whole of `main`.
int run_program(Program program, int argc, const char* const* argv,
                ExitCode (*work)(const Options&, Host&));

// The programs' memory limit is for the whole process, and Ctrl-C cancels their searches. Call this
// just before a search.
Limits for_this_process(Limits limits);

}  // namespace sliding_block
