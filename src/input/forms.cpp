// Each form returns nothing if the file lacks its mark. Otherwise it reads the file, or declines by
// throwing InputError. Begin with `read_some_form`, near the end.
#include "input/forms.h"

#include "input/numbers.h"
#include "input/title.h"

namespace sliding_block {
namespace {

using Reading = std::optional<LoadedPuzzle>;

bool is_board_line(const Document& document) {
  const Rows rows = document.rows;
  const Resemblance resemblance =
      rows.empty() ? Resemblance::None : resemblance_to_board(rows.back());
  if (resemblance < Resemblance::Mistyped || title_length(rows) + 1 < rows.size()) return false;
  const bool is_alone =
      rows.size() == 1 || !rows[rows.size() - 2].has_width(rows.back().characters());
  return is_alone && (!document.has_goal_line() || resemblance == Resemblance::Whole ||
                      rows.back().has_width(standard_board.area()));
}

// A word such as "goal" is also a row of four pieces. It is one if that makes two whole grids.
Reading with_words_as_rows(const Document& document, Rows lines, const ReadOptions& options) try {
  const Document literal(document.name, lines, options, likeliest_width(lines));
  if (literal.rows.size() == document.rows.size()) return std::nullopt;
  const Layout layout = layout_of(literal);
  const auto is_keyword = [](const Row& row) {
    return rule_in(row) || caption_in(row.text()) != Caption::None;
  };
  if (layout.goal.empty() || is_true_of_any(layout.title, is_keyword)) return std::nullopt;
  return read_grids(literal, layout, true);
} catch (const InputError&) {
  return std::nullopt;
}

// A piece's name may be a number. Grids of numbers are the ASCII format if they have walls and a
// goal, or are just as the assignment has them: a header and two grids in one file, without
// captions.
Reading as_ascii_of_digits(const Document& document, const Numbers& numbers) try {
  const bool has_goal = numbers.count > numbers.size.area() || document.has_goal_line();
  const bool is_bare = numbers.header && caption_of(document.rows) == Caption::None &&
                       !is_true_of_any(document.rows, std::mem_fn(&Row::begins_file));
  if (!has_goal || !numbers.is_plausible() || !(is_bare || has_any(document.rows, "#")))
    return std::nullopt;
  const Layout layout = layout_of(document);
  const bool has_walls = has_any(layout.start, "#");
  // Two rows of two grids that stand side by side look like one line for each grid.
  const Row& last = document.rows.back();
  const bool has_line_per_grid = last.has_width(layout.size.area()) && layout.size.height == 2 &&
                                 last.middle(layout.size.area()) < MiddleGap::Widest;
  if (has_line_per_grid && !has_walls) return std::nullopt;
  const bool is_ascii = layout.goal.empty() ? has_walls && document.has_goal_line()
                                            : has_walls || (is_bare && layout.header);
  return is_ascii ? read_grids(document, layout, true) : Reading();
} catch (const InputError&) {
  return std::nullopt;
}

// Nearly distinct numbers are the mark of this form, unless the file may have walls or large
// pieces.
Reading as_numbers(const Document& document, const Numbers& numbers,
                   const ReadOptions& options) try {
  return numbers.is_plausible() ? read_numbers(document, numbers, options) : Reading();
} catch (InputError& error) {
  const auto names_pieces = [](const Rule& rule) { return rule.kind < RuleKind::Metric; };
  const auto has_wall = [](const Row& row) { return row.has("#") && !has_word(row.text()); };
  const bool is_in_doubt =
      is_true_of_any(document.rows, has_wall) || is_true_of_any(document.rules, names_pieces);
  error.reach = is_in_doubt && !numbers.is_whole() ? Reach::Nowhere : Reach::Certain;
  throw;
}

// One grid of nearly distinct numbers, with nothing to say what its goal is, is a mistyped number
// puzzle.
Reading as_grids(const Document& document, const Numbers& numbers, bool needs_goal) {
  const Layout layout = layout_of(document);
  const bool has_own_goal = !layout.goal.empty() || document.has_goal_line() ||
                            is_of_drexel(layout) || has_any(layout.start, "XAR");
  return has_own_goal || !numbers.is_plausible() ? read_grids(document, layout, needs_goal)
                                                 : Reading();
}

// Where several forms would accept a file, the manual says which comes first.
LoadedPuzzle read_some_form(std::string_view name, Rows lines, const ReadOptions& options) {
  const Document document(name, lines, options);
  refuse_other_files(document);
  if (is_board_line(document))
    return read_grids(document, layout_of_board_line(document.rows), options.needs_goal);
  const Numbers numbers = numbers_of(document.rows);
  return first_that_accepts<LoadedPuzzle>(
      [&] { return with_words_as_rows(document, lines, options); },
      [&] { return as_ascii_of_digits(document, numbers); },
      [&] { return as_numbers(document, numbers, options); },
      [&] { return as_grids(document, numbers, options.needs_goal); });
}

bool is_readable(std::string_view name, Rows lines, const ReadOptions& options) try {
  return read_some_form(name, lines, options), true;
} catch (const InputError&) {
  return false;
}

bool is_remark(const Row& line) {
  return is_prose(line) && line.has_gaps() && !rule_in(line) && !holds_rule(line) &&
         !holds_puzzle(line) && caption_in(line.text()) == Caption::None;
}

}  // namespace

// A remark among the rows can mislead every form about the size, so that a sound row gets the
// blame. If the file can be read without its last remark, then that is the cause.
LoadedPuzzle choose_form(std::string_view name, Rows lines, const ReadOptions& options) try {
  return read_some_form(name, lines, options);
} catch (const InputError&) {
  // A row of names may look like prose, but other rows have as many words.
  const auto remark = std::find_if(lines.rbegin(), lines.rend(), [&](const Row& line) {
    const auto is_alike = [&](const Row& other) {
      return other.words() == line.words() && !other.has("/");
    };
    return is_remark(line) &&
           (line.words() < 0 || std::count_if(lines.begin(), lines.end(), is_alike) <= 1);
  });
  if (remark == lines.rend()) throw;
  std::vector<Row> others(lines.begin(), lines.end());
  others.erase(others.begin() + (lines.rend() - remark - 1));
  if (!is_readable(name, others, options)) throw;
  throw remark->error(remark->quoted() +
                      " is neither a row nor a whole rule; a comment begins with //");
}

}  // namespace sliding_block
