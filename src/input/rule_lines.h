// The rules that may follow the grids, one on a line.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "input/text.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

enum class RuleKind : std::uint8_t { Lengthwise, Horizontal, Vertical, Tiles, Gates };

inline constexpr std::string_view rules_in_words =
    "'lengthwise', 'horizontal: NAMES', 'vertical: NAMES', 'tiles: NAMES' and 'gates: CELLS'";

struct RuleLine {
  RuleKind kind{};
  std::vector<std::string_view> names{};  // for gates, a row and a column each
  Line line{};
};

std::optional<RuleLine> rule_in(const Line& line);

// Takes the rules off the end of the lines.
std::vector<RuleLine> take_rules(std::span<const Line>& lines);

// Lets each straight piece move only along its length.
void keep_lengthwise(Puzzle& puzzle);

}  // namespace sliding_block
