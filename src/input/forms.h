// The readers of the forms, and the choice among them. numbers.h has that of number puzzles. All of
// them throw InputError.
#pragma once

#include "input/layout.h"

namespace sliding_block {

// forms.cpp: reads the lines of one file as the first form that accounts for them all.
LoadedPuzzle choose_form(std::string_view name, Rows lines, const ReadOptions& options);

// grids.cpp: the ASCII format, Rush Hour boards, a Klotski without its goal, and the files of the
// courses Toronto CSC384 and Drexel CS 380. The mark of the last is a header, a gate -1, and walls
// along half of its rim.
LoadedPuzzle read_grids(const Document& document, const Layout& layout, bool needs_goal);
bool is_of_drexel(const Layout& layout);

// blocks.cpp: INIT and GOAL, which may be null if the puzzle is only to be shown.
LoadedPuzzle read_block_files(LineReader& init, LineReader* goal, const ReadOptions& options);
bool looks_like_blocks(Rows rows);

// mistakes.cpp: files that are no single puzzle but that some form might misread, and notes on
// puzzles that are valid but probably not what the user meant.
void refuse_other_files(const Document& document);
void note_likely_mistakes(std::string_view file, const ReadOptions& options, LoadedPuzzle& loaded);

}  // namespace sliding_block
