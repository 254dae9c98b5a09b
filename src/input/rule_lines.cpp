#include "input/rule_lines.h"

#include <algorithm>

#include "input/fields.h"

namespace sliding_block {

std::optional<RuleLine> rule_in(const Line& line) {
  const std::size_t colon = line.text.find(':');
  std::string_view head = line.text.substr(0, colon);
  const std::string keyword = lower_case(take_field(head));
  if (!take_field(head).empty()) return std::nullopt;
  if (colon == std::string_view::npos)
    return keyword == "lengthwise" ? std::optional(RuleLine{RuleKind::Lengthwise, {}, line})
                                   : std::nullopt;

  RuleLine rule{RuleKind::Tiles, {}, line};
  if (keyword == "horizontal") {
    rule.kind = RuleKind::Horizontal;
  } else if (keyword == "vertical") {
    rule.kind = RuleKind::Vertical;
  } else if (keyword == "gates") {
    rule.kind = RuleKind::Gates;
  } else if (keyword != "tiles") {
    return std::nullopt;
  }
  rule.names = fields_in(line.text.substr(colon + 1));
  return rule;
}

std::vector<RuleLine> take_rules(std::span<const Line>& lines) {
  std::vector<RuleLine> rules;
  for (; !lines.empty(); lines = lines.first(lines.size() - 1)) {
    std::optional<RuleLine> rule = rule_in(lines.back());
    if (!rule) break;
    rules.push_back(std::move(*rule));
  }
  std::reverse(rules.begin(), rules.end());
  return rules;
}

void keep_lengthwise(Puzzle& puzzle) {
  const auto restrict = [&](auto& placed) {
    const Shape& shape = puzzle.shape(placed.shape);
    if (!shape.is_straight()) return;
    (shape.bounds().size.height == 1 ? placed.mobility.vertical : placed.mobility.horizontal) =
        false;
  };
  std::for_each(puzzle.pieces.begin(), puzzle.pieces.end(), restrict);
  std::for_each(puzzle.goals.begin(), puzzle.goals.end(), restrict);
}

}  // namespace sliding_block
