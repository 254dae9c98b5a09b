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

enum class Format : std::uint8_t { Ascii, Numbers, RushHour, Blocks };

enum class BlockForm : std::uint8_t {
  Size,     // height width row column
  Corners,  // top left bottom right
};

inline constexpr std::array all_block_forms{BlockForm::Size, BlockForm::Corners};

constexpr std::string_view name_of(BlockForm form) {
  return form == BlockForm::Size ? "size" : "corners";
}

// The goal of a number puzzle that gives none.
enum class NumberGoal : std::uint8_t {
  Ordered,     // 1 2 3 / 4 5 6 / 7 8 _
  BlankFirst,  // _ 1 2 / 3 4 5 / 6 7 8
  Spiral,      // 1 2 3 / 8 _ 4 / 7 6 5
};

inline constexpr std::array all_number_goals{NumberGoal::Ordered, NumberGoal::BlankFirst,
                                             NumberGoal::Spiral};

constexpr std::string_view name_of(NumberGoal goal) {
  constexpr std::array<std::string_view, 3> names{"ordered", "blank_first", "spiral"};
  return names[index_of(goal)];
}

struct ReadOptions {
  std::optional<BlockForm> block_form{};  // default: by size, or by corners if only that is valid
  bool interchangeable = false;           // whether the goals of a grid ask only for shapes
  bool lengthwise = false;
  std::optional<NumberGoal> number_goal{};
  bool needs_goal = true;            // false if the puzzle is only to be shown
  std::vector<std::string> rules{};  // lines of rules to add to the file's own
};

struct LoadedPuzzle {
  Puzzle puzzle;
  Format format{};
  std::vector<std::string> notes{};  // for standard error
  bool has_goal = true;              // false if the file has no goal grid at all
  BlockForm block_form{};            // the form in which a block file was read
  std::string title{};               // the puzzle's name, if the file gives one
  bool interchangeable = false;      // whether the option was given, or the file's form implies it
  bool is_free_by_rule = false;      // whether it has the rule `freely`
};

// Two paths are the INIT and GOAL of the block format, or a start grid and a goal grid. One path is
// any other form. "-" is standard input.
LoadedPuzzle read_puzzle(std::span<const std::string> paths, const ReadOptions& options = {});

// The same, from sources that are already open.
LoadedPuzzle read_sources(Source first, std::optional<Source> second, const ReadOptions& options);

// These two do the same from memory. Error messages call the texts "puzzle", "init" and "goal".
LoadedPuzzle read_one_file(std::string_view text, const ReadOptions& options = {});
LoadedPuzzle read_blocks(std::string_view init, std::string_view goal,
                         const ReadOptions& options = {});

// The same for the lines of one file. If every form declines them, the error is that of the form
// that came farthest.
LoadedPuzzle read_lines(std::string_view name, Rows lines, const ReadOptions& options);

}  // namespace sliding_block
