// Writes a new puzzle in the same format as the user's file. -scramble and -generate make such
// files, and the HTML page offers one for the position that the player has reached.
#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "input/read_puzzle.h"
#include "output/report.h"

namespace sliding_block {

// Returns the text of a file that holds `puzzle`, in the format of `original` if possible. Except
// for blocks, the file holds the metric and all else that decides the answer.
//
// The number and Rush Hour formats cannot express every puzzle, so their text is parsed again, and
// is used only if it gives the same puzzle. Otherwise the result is in the ASCII format, which can
// express them all. Throws std::logic_error if even that text does not parse back.
std::string file_in_same_format(const LoadedPuzzle& original, const Puzzle& puzzle, Metric metric);

// The same, and for blocks also the GOAL file.
std::vector<std::string> files_in_same_format(const LoadedPuzzle& original, const Puzzle& puzzle,
                                              Metric metric);

// The options that ask the same question of such a file, each after a space. Only blocks need any,
// since they have no rule lines.
std::string options_to_repeat(const LoadedPuzzle& loaded, const Options& options);

// What the HTML page needs to save a position as a file, and the command that solves that file.
PositionExport position_export_of(const LoadedPuzzle& loaded, const Options& options);

}  // namespace sliding_block
