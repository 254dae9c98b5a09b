// Captions, which say which of two grids is the start and which is the goal.
#pragma once

#include <cstdint>
#include <string_view>

namespace sliding_block {

enum class Caption : std::uint8_t { None, Start, Goal };

// Whether the text reads as "Start", "# the goal state:" or the like. Of two captions side by side,
// as in "Goal   Start", this gives the first.
Caption caption_in(std::string_view text);

}  // namespace sliding_block
