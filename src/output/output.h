// Writes an answer in the form that the user asked for. Each function flushes what it writes.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block {

// Writes the solution, or says that there is none. For -show it draws the start and the goal
// instead, and then Frames, Moves and Short all give the drawing of ascii_art.h.
void write_report(Writer& out, OutputKind kind, const Report& report);

// Frames, Moves and Short all give a line for each figure.
void write_report(Writer& out, OutputKind kind, const CensusReport& report);

}  // namespace sliding_block
