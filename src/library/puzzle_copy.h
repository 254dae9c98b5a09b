// Writes a puzzle in the same form as the user's file. -scramble and -generate make such files by
// `text_of`, and the HTML page offers one for the position that the player has reached.
//
// The number and Rush Hour formats cannot express every puzzle, so their text is parsed again, and
// is used only if it gives the same puzzle. Otherwise the result is in the ASCII format, which can
// express them all. Except for blocks, the file holds the metric and all else that decides the
// answer.
#pragma once

#include "output/report.h"

namespace sliding_block {

// What the HTML page needs to save a position as a file, and the command that solves that file.
PositionExport position_export_of(const ParsedPuzzle& parsed, const Question& question);

}  // namespace sliding_block
