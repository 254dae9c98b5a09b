// Compares a printed frame with the position that it should show. It shares no code with the
// printing of frames, so that it checks that too.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzle/position.h"

namespace sliding_block {

// How the text differs from this row of the position, if it does. The rim is rows -1 and `height`.
std::optional<std::string> frame_row_error(std::string_view text, int row, const Position& position,
                                           std::span<const std::string> names);

// That row to the letter.
std::string frame_row(int row, const Position& position, std::span<const std::string> names);

// The cells of a frame's row, rim included.
std::vector<std::string_view> frame_cells(std::string_view text,
                                          std::span<const std::string> names);

}  // namespace sliding_block
