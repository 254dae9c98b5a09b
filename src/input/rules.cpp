#include "input/rules.h"

#include <algorithm>
#include <array>

#include "puzzle/move_rule.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

std::optional<Cell> cell_in(std::span<const std::string_view> words) {
  const auto numbers = words.size() < 2 ? std::nullopt : numbers_in<2>(from_to(words[0], words[1]));
  return numbers ? std::optional(Cell{numbers->front(), numbers->back()}) : std::nullopt;
}

std::vector<Cell> anchors_on_line(const Rule& rule, const MoveRule& piece) {
  std::vector<Cell> anchors;
  for (auto words = std::span(rule.words).subspan(1);; words = words.subspan(1)) {
    const auto edge =
        std::find(edge_names.begin(), edge_names.end(), words.empty() ? "" : lower_case(words[0]));
    const std::optional<Cell> cell = cell_in(words);
    if (cell) {
      if (!piece.may_stand(*cell)) {
        throw rule.error("puts the piece on a wall or off the tray; " + row_and_column(*cell) +
                         " is for its first cell in reading order, counted from 0");
      }
      anchors.push_back(*cell);
    } else if (edge != edge_names.end()) {
      for (const Cell at : piece.anchors_along(all_directions[edge - edge_names.begin()]))
        anchors.push_back(at);
    } else {
      break;
    }
    words = words.subspan(cell ? 2 : 1);
    if (words.empty()) return anchors;
    if (lower_case(words[0]) != "or") break;
  }
  throw rule.error(
      "must name one piece, and then top, bottom, left, right, or a row and a column; 'or' joins "
      "several places, as in 'goal: X left or 3 1'");
}

// Some cell of the piece must lie on the first gate, which leaves few anchors to try.
std::vector<Cell> anchors_over_gates(const Shape& shape, const Puzzle& puzzle) {
  std::vector<Cell> gates;
  for_each_cell(puzzle.size(), [&](Cell cell) {
    if (puzzle.is_gate(cell)) gates.push_back(cell);
  });
  const std::vector<Offset> offsets = shape.cells();
  std::vector<Cell> anchors;
  for (const Offset offset : offsets) {
    const Cell anchor = gates.front() + offset * -1;
    const auto is_covered = [&](Cell gate) {
      return std::binary_search(offsets.begin(), offsets.end(), gate - anchor);
    };
    if (is_true_of_all(gates, is_covered)) anchors.push_back(anchor);
  }
  return anchors;
}

}  // namespace

std::optional<Rule> rule_in(const Row& row) {
  // These are in the order of RuleKind.
  constexpr std::array<std::string_view, 8> keywords{"horizontal", "vertical", "tiles", "gates",
                                                     "goal",       "metric",   "empty", "wall"};
  const std::size_t colon = row.text().find(':');
  const std::string keyword = lower_case(trimmed(row.text().substr(0, colon)));
  if (colon == std::string_view::npos && keyword == "interchangeable")
    return Rule{RuleKind::Interchangeable, row};
  if (colon == std::string_view::npos)
    return keyword == "lengthwise" ? std::optional(Rule{RuleKind::Lengthwise, row}) : std::nullopt;
  const auto known = std::find(keywords.begin(), keywords.end(), keyword);
  if (known == keywords.end()) return std::nullopt;
  Rule rule{static_cast<RuleKind>(known - keywords.begin()), row,
            fields_in(row.text().substr(colon + 1))};
  const bool is_caption = rule.kind == RuleKind::Goal && rule.words.empty();
  return is_caption ? std::nullopt : std::optional(std::move(rule));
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

std::optional<Metric> metric_in(const Rules& rules) {
  std::optional<Metric> chosen;
  for (const Rule& rule : rules) {
    if (rule.kind != RuleKind::Metric) continue;
    const auto metric = std::find_if(all_metrics.begin(), all_metrics.end(), [&](Metric one) {
      return rule.words.size() == 1 && lower_case(rule.words[0]) == name_of(one);
    });
    if (metric == all_metrics.end()) throw rule.error("must name step, slide or path");
    if (chosen && chosen != *metric)
      throw rule.error("contradicts an earlier line; to override a file's metric, give -metric");
    chosen = *metric;
  }
  return chosen;
}

void add_gates(const Rule& rule, Puzzle& puzzle) {
  for (std::span words(rule.words); !words.empty(); words = words.subspan(2)) {
    const std::optional<Cell> cell = cell_in(words);
    if (!cell) throw rule.error("needs a row and a column for each gate, counted from 0");
    if (!puzzle.is_floor(*cell))
      throw rule.error("has a gate at " + row_and_column(*cell) + ", where there is no floor");
    puzzle.tray[*cell] = Terrain::Gate;
  }
}

Places places_for(const Rule& rule, const Piece& piece, const Puzzle& puzzle) {
  const MoveRule move_rule(puzzle, piece.shape, piece.mobility);
  const bool is_typed = rule.kind == RuleKind::Goal;
  std::vector<Cell> anchors =
      is_typed ? anchors_on_line(rule, move_rule) : anchors_over_gates(move_rule.shape(), puzzle);
  std::erase_if(anchors, [&](Cell anchor) { return !move_rule.may_stand(anchor); });
  if (anchors.empty()) {
    throw is_typed ? rule.error(
                         "cannot be met, since walls leave the piece no room at that edge; "
                         "give a row and a column, or leave out the walls round the tray")
                   : rule.row.error("piece 2 does not fit over all the cells that hold -1");
  }
  return Places(std::move(anchors));
}

}  // namespace sliding_block
