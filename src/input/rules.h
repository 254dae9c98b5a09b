// The rules that may stand beside the grids, one on a line: how they are written, and what those
// that need a whole puzzle do to it. sketch.cpp applies the others, which change the grids.
#pragma once

#include <optional>
#include <vector>

#include "input/row.h"

namespace sliding_block {

// The last three are a word alone. The others have a colon, and then their words.
enum class RuleKind : std::uint8_t {
  Goal,
  Horizontal,
  Vertical,
  Tiles,
  Gates,
  Empty,
  Wall,
  Metric,
  Lengthwise,
  Interchangeable,
  Freely,
};

inline constexpr std::array<std::string_view, 11> rule_keywords{
    "goal", "horizontal", "vertical",   "tiles",           "gates", "empty",
    "wall", "metric",     "lengthwise", "interchangeable", "freely"};

inline constexpr std::string_view rules_in_words =
    "the rules are 'lengthwise', 'freely', 'interchangeable', and 'goal:', 'horizontal:', "
    "'vertical:', 'tiles:', 'gates:', 'metric:', 'empty:' and 'wall:' with their words";

struct Rule {
  RuleKind kind{};
  Row row;
  std::vector<std::string_view> words{};  // those after the colon

  InputError error(const std::string& cause) const { return row.error(row.quoted() + ' ' + cause); }
  InputError unknown(std::string_view name) const;
};

using Rules = std::vector<Rule>;

std::optional<Rule> rule_in(const Row& row);

inline bool has_rule(const Rules& rules, RuleKind kind) {
  return is_true_of_any(rules, [&](const Rule& rule) { return rule.kind == kind; });
}

// The places that a goal line gives after the piece's name.
struct TypedPlaces {
  std::vector<Direction> edges;
  std::vector<Cell> anchors;
};

// Returns nothing if the words are not such places.
std::optional<TypedPlaces> places_in(const Rule& goal_line);

// Lets each straight piece move only along its length.
void keep_lengthwise(Puzzle& puzzle);

// Gives the puzzle its gates, axes, goal lines and metric, and makes its pieces interchangeable if
// a rule says so. The puzzle may then have a flaw. Throws InputError.
void apply_rules(const Rules& rules, Puzzle& puzzle);

}  // namespace sliding_block
