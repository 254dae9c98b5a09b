// What the solver and the tester have in common: their exit codes, their help texts, and the way
// they start, print messages and report errors.
#pragma once

#include <cstdint>
#include <string_view>

#include "cli/options.h"

namespace sliding_block {

enum class ExitCode : std::uint8_t {
  Yes = 0,       // solved, or verified
  No = 1,        // proved to have no solution, or rejected
  BadInput = 2,  // or bad usage, or the output could not be written
  GaveUp = 3,    // at a limit of time or memory
  Bug = 70,      // an internal check failed
};

constexpr ExitCode exit_code_for(Verdict verdict) {
  if (verdict == Verdict::Undecided) return ExitCode::GaveUp;
  return verdict == Verdict::Solved ? ExitCode::Yes : ExitCode::No;
}

// The whole of `main`. It parses the command line, answers -help and -version, and otherwise calls
// `work`. It turns any exception into a message and an exit code.
int run_program(Program program, int argc, const char* const* argv,
                ExitCode (*work)(const Options&));

// Reads the puzzle that the command line names, and prints the reader's notes. Throws InputError,
// or UsageError if one of two files is missing and its name is a number.
LoadedPuzzle load_puzzle(Program program, const Options& options);

// The programs' memory limit is for the whole process, and Ctrl-C cancels their searches. Call this
// just before a search.
Limits for_this_process(Limits limits);

// Prints "program: text" as one line on standard error.
void print_note(Program program, std::string_view text);

// Prints to standard output and flushes it. Throws WriteError.
void print(std::string_view text);

}  // namespace sliding_block
