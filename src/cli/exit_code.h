// What a program tells its caller.
#pragma once

#include <cstdint>

namespace sliding_block {

enum class ExitCode : std::uint8_t {
  Yes = 0,       // solved, or verified
  No = 1,        // proved to have no solution, or rejected
  BadInput = 2,  // or bad usage, or the output could not be written
  GaveUp = 3,    // at a limit of time or memory
  Bug = 70,      // one of the program's checks on itself failed
};

}  // namespace sliding_block
