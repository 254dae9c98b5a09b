// Files in, a puzzle without a flaw out. Whatever is wrong or ambiguous throws InputError.
//
// Pieces and goals are listed in the reading order of their anchors, so neither the order of a
// file's lines nor the pieces' letters can affect anything later.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/input_error.h"
#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

enum class Format : std::uint8_t { Ascii, Blocks };

constexpr Metric default_metric(Format format) {
  return format == Format::Ascii ? Metric::Step : Metric::Slide;
}

enum class BlockForm : std::uint8_t {
  Size,     // height width row column
  Corners,  // top left bottom right
};

inline constexpr std::array all_block_forms{BlockForm::Size, BlockForm::Corners};

constexpr std::string_view name_of(BlockForm form) {
  return form == BlockForm::Size ? "size" : "corners";
}

struct ReadOptions {
  std::optional<BlockForm> block_form{};  // default: by size, or by corners if only that is valid
  bool interchangeable = false;           // whether the goals of an ASCII puzzle name no piece
};

struct LoadedPuzzle {
  Puzzle puzzle;
  Format format{};
  std::vector<std::string> notes{};  // for standard error
};

// One path is an ASCII puzzle, two are INIT and GOAL. "-" is standard input.
LoadedPuzzle read_puzzle(std::span<const std::string> paths, const ReadOptions& options = {});

// The same from memory. Messages call the texts "puzzle", "init" and "goal".
LoadedPuzzle read_ascii(std::string_view text, const ReadOptions& options = {});
LoadedPuzzle read_blocks(std::string_view init, std::string_view goal,
                         const ReadOptions& options = {});

}  // namespace sliding_block
