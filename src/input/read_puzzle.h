// Reads a puzzle in any of the formats. This is the header that callers of the folder need.
//
// Each form of file is a translator for a reader of core/formats.h. It accounts for every line, or
// else declines. `choose_form`, in forms.cpp, decides among the forms.
//
// The result is always a valid puzzle. Input that is wrong or ambiguous throws InputError, and
// whenever the reader has to guess, it adds a note for the user.
//
// Pieces and goals are sorted by their anchors in reading order (row by row, from left to right).
// So the order of a file's lines and the names of its pieces cannot affect the search.
#pragma once

#include "core/puzzle.h"
#include "input/row.h"

namespace sliding_block {

struct LoadedPuzzle {
  Puzzle puzzle;
  Format format{};
  std::vector<std::string> notes{};  // for standard error
  bool has_goal = true;              // false if the file has no goal grid at all
  BlockForm block_form{};            // the form in which a block file was read
  std::string title{};               // the puzzle's name, if the file gives one
  bool is_free_by_rule = false;      // whether it has the rule `freely`
};

// The puzzle as sliding_block.h has it.
ParsedPuzzle as_parsed(LoadedPuzzle loaded, std::vector<std::string> files = {},
                       const ReadOptions& options = {});

// Two inputs are the INIT and GOAL of the block format, or a start grid and a goal grid. One is any
// other form.
LoadedPuzzle read_inputs(const std::vector<Input>& inputs, const ReadOptions& options = {});

// These two do the same from memory. Error messages call the texts "puzzle", "init" and "goal".
LoadedPuzzle read_one_file(std::string_view text, const ReadOptions& options = {});
LoadedPuzzle read_blocks(std::string_view init, std::string_view goal,
                         const ReadOptions& options = {});

// The same for the lines of one file. If every form declines them, the error is that of the form
// that came farthest.
LoadedPuzzle read_lines(std::string_view name, Rows lines, const ReadOptions& options);

}  // namespace sliding_block
