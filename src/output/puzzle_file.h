// A puzzle as a file that the readers take, with no title or comment, so that a student's program
// takes it too.
#pragma once

#include <cstdint>
#include <string>

#include "puzzle/puzzle.h"

namespace sliding_block {

// The first three hold only some puzzles. Nothing here checks that this is one of them.
enum class FileForm : std::uint8_t {
  Numbers,         // the start alone, with 0 for the blank
  NumbersAndGoal,  // and a second grid
  RushHour,        // the start alone, and the rules that go without saying left out
  Ascii,
  BlockSizes,  // an INIT file
  BlockCorners,
};

// All but the block forms need pieces with names.
std::string puzzle_file(const Puzzle& puzzle, FileForm form);

// What stands before and after the start in a file.
struct RoundStart {
  std::string head;
  std::string tail;
};

// Right for any start that the puzzle can reach.
RoundStart round_any_start(const Puzzle& puzzle, FileForm form, bool has_goal);

}  // namespace sliding_block
