// The rules that may follow the grids, one on a line. This module parses them. The builder in
// drawing.cpp applies those that name pieces, and calls on this module for the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "input/row.h"
#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

enum class RuleKind : std::uint8_t {
  Horizontal,
  Vertical,
  Tiles,
  Gates,
  Goal,
  Metric,
  Empty,
  Wall,
  Lengthwise,
  Interchangeable,
  CoverGates,  // a goal that no line can give: the piece must cover every gate
};

inline constexpr std::string_view rules_in_words =
    "'lengthwise', 'interchangeable', and 'goal:', 'horizontal:', 'vertical:', 'tiles:', 'gates:', "
    "'metric:', "
    "'empty:' and 'wall:' with their words";

struct Rule {
  RuleKind kind{};
  Row row;
  std::vector<std::string_view> words{};  // those after the colon

  InputError error(const std::string& cause) const { return row.error(row.quoted() + ' ' + cause); }
};

using Rules = std::vector<Rule>;

std::optional<Rule> rule_in(const Row& row);

inline bool has_rule(const Rules& rules, RuleKind kind) {
  return is_true_of_any(rules, [&](const Rule& rule) { return rule.kind == kind; });
}

// Lets each straight piece move only along its length.
void keep_lengthwise(Puzzle& puzzle);

// The functions below throw InputError.

std::optional<Metric> metric_in(const Rules& rules);

// Applies `gates:`, which is needed for a gate that is covered by a piece in both grids.
void add_gates(const Rule& rule, Puzzle& puzzle);

// The anchors at which this piece meets a rule of the kind Goal or CoverGates.
Places places_for(const Rule& rule, const Piece& piece, const Puzzle& puzzle);

}  // namespace sliding_block
