// Plays a solution in the terminal, cell by cell, at the largest scale that the window can hold.
#pragma once

#include <optional>
#include <string>

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

// What keeps standard output from showing this puzzle, if anything does.
std::optional<std::string> obstacle_to_animation(const Puzzle& puzzle);

// The report must hold a solution.
void play_animation(Writer& out, const Report& report);

}  // namespace sliding_block::output
