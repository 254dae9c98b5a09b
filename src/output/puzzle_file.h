// Writes a puzzle as a file that src/input can read. The file has no title or comment, so that
// simpler programs, such as a student's, can read it too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/puzzle.h"

namespace sliding_block {

// The first four forms can express only some puzzles. It is for the caller to check that the
// puzzle is one of those.
enum class FileForm : std::uint8_t {
  Numbers,          // the start alone, with 0 for the blank
  NumbersAndGoal,   // the same, followed by a goal grid
  RushHour,         // the start, and only those rules that the game does not imply
  RushHourAndGoal,  // the same, with a `goal:` line for each goal, which must name a piece
  Ascii,
  BlockSizes,  // an INIT file
  BlockCorners,
};

// Except in the two block forms, the puzzle's pieces must have names, and the file gets a
// `metric:` line if a metric is given that is not the form's default.
std::string puzzle_file(const Puzzle& puzzle, FileForm form, std::optional<Metric> metric = {});

// The GOAL file that goes with an INIT file in one of the block forms.
std::string block_goal_file(const Puzzle& puzzle, FileForm form);

// The text of a file before the start and after it.
struct TextAroundStart {
  std::string head;
  std::string tail;
};

// Returns text that is correct for every start that the puzzle can reach. The HTML page puts the
// player's position between its two parts.
TextAroundStart text_around_any_start(const Puzzle& puzzle, FileForm form, Metric metric,
                                      bool has_goal);

}  // namespace sliding_block
