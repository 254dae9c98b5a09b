// A solution as numbered frames in SVG, in rows that no printed page cuts through.
//
// Frames cost pieces times moves, so two things bound them: on a large tray a frame shows only the
// neighbourhood of its move, and a very long solution is cut short with a note that says so.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

// The report must hold at least one move.
void write_storyboard(Writer& out, const Report& report);

}  // namespace sliding_block::output
