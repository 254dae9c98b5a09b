// -animate plays a solution in the terminal, one cell at a time, at the largest scale that fits the
// window. Keys pause it, step through it and change its speed.
#pragma once

#include <optional>
#include <string>

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

// Returns the reason why this puzzle cannot be animated on standard output, or nothing if it can.
std::optional<std::string> obstacle_to_animation(const Puzzle& puzzle);

// Plays until the solution ends, the user quits or an interrupt arrives. The report must hold one.
void play_animation(Writer& out, const Report& report);

}  // namespace sliding_block::output
