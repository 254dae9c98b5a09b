// What both programs do around their work: speak under their own name, and turn every failure into
// a message and an exit code.
#pragma once

#include <span>
#include <string_view>

#include "cli/exit_code.h"

namespace sliding_block {

// The command line without the program's name.
using Arguments = std::span<const char* const>;

struct Program {
  std::string_view name;

  // One line on standard error.
  void note(std::string_view text) const;

  // The whole of `main`.
  int run(int argc, const char* const* argv, ExitCode (*work)(Arguments)) const;
};

inline constexpr Program solver_program{"sliding_block"};
inline constexpr Program tester_program{"sliding_block_tester"};

// To standard output, at once. Throws WriteError.
void print(std::string_view text);

}  // namespace sliding_block
