#include "input/solution_reader.h"

#include "input/fields.h"

namespace sliding_block {
namespace {

// Removes these words from the start of the text, if they are there in any case and spacing.
bool take_words(std::string_view& text, std::string_view words) {
  std::string_view rest = text;
  while (!words.empty()) {
    const std::string_view word = take_field(words);
    const std::string_view field = take_field(rest);
    if (field.size() != word.size() || lower_case(field) != word) return false;
  }
  text = rest;
  return true;
}

// "12 moves", and nothing after it.
std::optional<MoveCount> move_count_in(std::string_view text) {
  const std::optional<int> count = count_in(take_field(text));
  const bool has_noun = take_words(text, "moves") || take_words(text, "move");
  return has_noun && text.empty() ? count : std::nullopt;
}

std::optional<Direction> take_direction(std::string_view& text) {
  for (const Direction direction : all_directions) {
    if (take_words(text, name_of(direction))) return direction;
  }
  return std::nullopt;
}

// "'c' down, left 2"
Meaning named_move_in(std::string_view text) {
  NamedMove move{take_field(text)};
  if (move.name.size() > 2 && move.name.front() == '\'' && move.name.back() == '\'') {
    move.name = move.name.substr(1, move.name.size() - 2);
  }
  while (const std::optional<Direction> direction = take_direction(text)) {
    std::string_view rest = text;
    const std::optional<int> length = number_in(take_field(rest));
    if (length && *length < 1) return OtherText{};
    if (length) text = rest;
    move.route.push_back({*direction, length.value_or(1)});
  }
  if (move.route.empty() || !text.empty()) return OtherText{};
  return move;
}

Meaning meaning_of(std::string_view text) {
  if (const auto numbers = numbers_in<4>(text)) {
    const auto [row, column, new_row, new_column] = *numbers;
    return Move{{row, column}, {new_row, new_column}};
  }
  if (text.ends_with('.') || text.ends_with(':')) text.remove_suffix(1);
  if (take_words(text, "move piece")) return named_move_in(text);
  if (take_words(text, "puzzle can be solved in")) {
    if (const std::optional<MoveCount> moves = move_count_in(text)) return Announcement{*moves};
  } else if (take_words(text, "puzzle cannot be solved with <=")) {
    if (const std::optional<MoveCount> moves = move_count_in(text)) return Denial{moves};
  } else if (take_words(text, "puzzle cannot be solved")) {
    if (text.empty()) return Denial{std::nullopt, true};
  } else if (take_words(text, "no solution")) {
    if (text.empty()) return Denial{};
  }
  return OtherText{};
}

}  // namespace

std::optional<Statement> SolutionReader::next() {
  const bool may_have_title = !std::exchange(has_begun_, true) && manner_ == Manner::Forgiving;
  return may_have_title ? first_statement() : next_line();
}

std::optional<Statement> SolutionReader::next_line() {
  const std::optional<Line> line =
      manner_ == Manner::Verbatim ? lines_.next_verbatim() : lines_.next();
  if (!line) return std::nullopt;
  Statement statement{*line, meaning_of(line->text)};
  if (statement.as<OtherText>() == nullptr) lines_.renew_allowance();
  return statement;
}

std::optional<Statement> SolutionReader::first_statement() {
  std::optional<Statement> title;
  for (int count = 0; count <= most_title_lines; ++count) {
    std::optional<Statement> statement = next_line();
    if (!statement) break;
    const Line line = statement->line;
    if (statement->as<OtherText>() == nullptr || !is_title(line.text)) return statement;
    if (title) continue;
    title_ = line.text;
    title = Statement{{title_, line.number}, OtherText{}};
  }
  return title;
}

}  // namespace sliding_block
