#include "input/document.h"

#include <utility>

namespace sliding_block {
namespace {

// "Goal: get the red car out" is prose, and so is "Goal: move right" if no piece is called "move".
bool may_be_prose(const Rule& rule, Rows below) {
  if (rule.kind != RuleKind::Goal || is_true_of_all(below, rule_in)) return false;
  const std::string_view name = rule.words.front();
  const auto has_name = [&](const Row& row) { return row.text().find(name) != std::string::npos; };
  const bool is_word = name.size() > 2 && is_true_of_all(name, is_letter);
  return !places_in(rule) || (is_word && !is_true_of_any(below, has_name));
}

Rule rule_of_option(std::string_view option, std::string_view line) {
  const Row row(option, {trimmed(line), LineNumber::None});
  if (const std::optional<Rule> rule = rule_in(row)) return *rule;
  throw row.error(row.quoted() + " is no rule; " + std::string(rules_in_words));
}

}  // namespace

Document::Document(std::string_view file, Rows lines, const ReadOptions& options, int as_rows)
    : name(file) {
  std::optional<Line> caption_line;
  bool begins_file = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Row& line = lines[i];
    const Rows below = lines.subspan(i + 1);
    const bool is_row = line.has_width(as_rows) && !line.has(":");
    const std::optional<Rule> rule = is_row ? std::nullopt : rule_in(line);
    begins_file = begins_file || line.begins_file;
    if (rule && !may_be_prose(*rule, below)) {
      rules.push_back(*rule);
    } else if (!is_row && !caption_line && caption_in(line.text()) != Caption::None &&
               !is_true_of_all(below, rule_in)) {
      caption_line = line.line();
    } else {
      Row& row = rows.emplace_back(line);
      row.reach = Reach{std::ssize(rows)};
      row.caption_line = std::exchange(caption_line, std::nullopt);
      row.begins_file = std::exchange(begins_file, false);
    }
  }
  for (const std::string& line : options.rules) rules.push_back(rule_of_option("-rule", line));
  if (options.lengthwise) rules.push_back(rule_of_option("-lengthwise", "lengthwise"));
  if (options.interchangeable)
    rules.push_back(rule_of_option("-interchangeable", "interchangeable"));
}

Caption caption_of(Rows rows) {
  Caption caption = Caption::None;
  for (const Row& row : rows) {
    const Caption own = row.caption_line ? caption_in(row.caption_line->text) : row.line().caption;
    if (own != Caption::None) caption = own;
  }
  return caption;
}

// A comment is only a remark where there is a single grid.
bool is_goal_first(Rows first, const Row* second) {
  const Caption above = caption_of(first);
  if (second == nullptr) {
    const auto has_caption = [](const Row& row) {
      return row.caption_line && !row.caption_line->text.starts_with('#');
    };
    if (above != Caption::Goal || !is_true_of_any(first, has_caption)) return false;
    throw first.back().error(
        "the caption says that the only grid is the goal; add the start, or if the caption is a "
        "title, begin it with //");
  }
  const Caption below = caption_of({second, 1});
  if (above == below && above != Caption::None) {
    throw second->error(std::string("the captions say that both grids are the ") +
                        (above == Caption::Goal ? "goal" : "start") + "; correct one of them");
  }
  return above == Caption::Goal || below == Caption::Start;
}

}  // namespace sliding_block
