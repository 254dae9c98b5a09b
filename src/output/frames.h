// Writes a solution as plain text: as frames, as a list of moves, or in the short notation. Users
// compare this output with `diff`, so it must not change by a single byte.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

// Draws the tray before the first move and after each move.
void write_frames(Writer& out, const Report& report);

// Writes a line "row column new_row new_column" for each straight part of each move. The numbers
// give the piece's anchor, which is its first cell in reading order.
void write_move_list(Writer& out, const Report& report);

// Writes the first line of the frames, and then all the moves on one line: "cD 12R2 hUR". A move is
// the piece's name, and each leg as a letter with its length, if that is over 1. A name that
// several tiles share is followed by the tile's anchor ("R@0,2D"). A colon comes before the legs if
// the name has several characters and is not a number ("red:D"), so the end of a name is never in
// doubt. If the report lists solutions, each has a line.
void write_short_notation(Writer& out, const Report& report);

}  // namespace sliding_block::output
