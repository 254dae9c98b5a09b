#include "input/bare_grids.h"

#include <algorithm>
#include <map>
#include <set>

#include "input/ascii_format.h"
#include "input/header.h"
#include "puzzle/wording.h"

namespace sliding_block {
namespace {

using Rows = std::span<const Row>;

// Some files have a blank line after every line, and there it takes more to part two grids. Where
// no blank line does, a comment may.
class Paragraphs {
 public:
  explicit Paragraphs(std::span<const Line> lines) {
    part_by(lines, [](const Line& /*before*/, const Line& line) { return line.blanks_above; });
    if (!firsts_.empty()) return;
    part_by(lines, [](const Line& before, const Line& line) {
      return static_cast<std::int64_t>(line.number) - static_cast<std::int64_t>(before.number) - 1;
    });
  }

  bool begins_one(const Row& row) const { return firsts_.contains(row.line().number); }

  Rows last_of(Rows rows) const {
    std::size_t count = std::min<std::size_t>(1, rows.size());
    while (count < rows.size() && !begins_one(rows[rows.size() - count])) ++count;
    return rows.last(count);
  }

 private:
  template <class Gap>
  void part_by(std::span<const Line> lines, Gap gap) {
    std::int64_t usual = lines.size() > 2 ? INT64_MAX : 0;
    for (std::size_t i = 1; i < lines.size(); ++i)
      usual = std::min(usual, gap(lines[i - 1], lines[i]));
    for (std::size_t i = 1; i < lines.size(); ++i) {
      if (gap(lines[i - 1], lines[i]) > usual) firsts_.insert(lines[i].number);
    }
  }

  std::set<LineNumber> firsts_;
};

int count_of_width(Rows rows, int width) {
  return static_cast<int>(std::count_if(rows.begin(), rows.end(),
                                        [&](const Row& row) { return row.has_width(width); }));
}

// The width that most rows have. Words win a tie with characters, unless each row is one word.
int likeliest_width(Rows rows) {
  std::map<int, int> votes{{1, 0}};
  for (const Row& row : rows) {
    const auto [characters, words] = row.widths();
    if (characters > 0) ++votes[characters];
    if (words > 1 && words != characters) ++votes[words];
  }
  return std::max_element(votes.begin(), votes.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

// Of a grid, or of what lies within the rim if it is a frame.
Size size_of(Rows grid) {
  const Size outer{static_cast<int>(grid.size()), likeliest_width(grid)};
  const Size inner{outer.height - 2, outer.width - 2};
  return begins_with_frame(grid, inner) ? inner : outer;
}

// The rows at the end that a grid of this size would take, as far as there are so many.
Rows last_grid(Rows rows, Size size) {
  const Rows framed = rows.last(std::min<std::size_t>(size.height + 2, rows.size()));
  return begins_with_frame(framed, size)
             ? framed
             : rows.last(std::min<std::size_t>(size.height, rows.size()));
}

Rows above(Rows part, Rows all) { return all.first(part.data() - all.data()); }

// "Level 1" is no row, though it has six cells.
bool could_be_row(const Row& row, int width) {
  const std::string_view text = row.line().text;
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const bool is_prose = text.size() > 2 && is_letter(text[0]) && !is_small(text[0]) &&
                        is_small(text[1]) && is_small(text[2]) &&
                        text.find_first_of("_.#*") == std::string_view::npos;
  return row.has_width(width) && !is_prose && text.find_first_not_of('=') != std::string_view::npos;
}

class GridFinder {
 public:
  GridFinder(const Text& text, std::span<const Line> lines)
      : text_(text), lines_(lines), rows_(rows_of(lines)), paragraphs_(lines) {}

  std::optional<Drawing> two_grids() const {
    const Rows goal = paragraphs_.last_of(rows_);
    const Rows before = above(goal, rows_);
    if (before.empty()) return std::nullopt;
    Size size = size_of(goal);
    const Rows start = last_grid(before, size);
    const std::vector<Row> bare = without_frames(start, size);
    // Rows such as "12 13" and "__ __" read both ways, so the start has a say too.
    if (std::ssize(goal) == size.height) {
      std::vector<Row> both = bare;
      both.insert(both.end(), goal.begin(), goal.end());
      if (count_of_width(goal, likeliest_width(both)) == size.height)
        size.width = likeliest_width(both);
    }
    if (!is_mostly_grid(bare, size)) return std::nullopt;

    Drawing drawing;
    drawing.start = read_start(start, size, drawing, ", as the goal has");
    drawing.goal = read_grid(goal, size, drawing);
    return drawing;
  }

  std::optional<Drawing> one_grid(std::optional<Size> wanted) const {
    const Rows paragraph = paragraphs_.last_of(rows_);
    const Size size = wanted ? *wanted : size_below_title(paragraph);
    const Rows grid = last_grid(rows_, size);
    if (!is_mostly_grid(without_frames(grid, size), size)) return std::nullopt;
    Drawing drawing;
    drawing.start = read_start(grid, size, drawing, "");
    return drawing;
  }

 private:
  static bool is_mostly_grid(Rows rows, Size size) {
    const auto is_row = [&](const Row& row) { return could_be_row(row, size.width); };
    return 2 * std::count_if(rows.begin(), rows.end(), is_row) >= std::max(size.height, 1);
  }

  static Size size_below_title(Rows paragraph) {
    const int width = likeliest_width(paragraph);
    const auto is_row = [&](const Row& row) { return could_be_row(row, width); };
    const auto first = std::find_if(paragraph.begin(), paragraph.end(), is_row);
    return size_of(Rows(paragraph).subspan(first - paragraph.begin()));
  }

  // One row too many must not pass for a title.
  DrawnGrid read_start(Rows grid, Size size, Drawing& drawing, std::string_view reason) const {
    const Rows title = above(grid, rows_);
    const auto is_row = [&](const Row& row) { return could_be_row(row, size.width); };
    const bool runs_on = !title.empty() && is_row(title.back()) &&
                         !paragraphs_.begins_one(grid.front()) && !begins_with_frame(grid, size);
    if (runs_on || std::ssize(grid) < size.height ||
        std::count_if(title.begin(), title.end(), is_row) > 1) {
      text_.refuse(grid.back().line(),
                   "the grid that ends with " + quote(grid.back().line().text) + " must have " +
                       counted(size.height, "row") + std::string(reason) +
                       "; a blank line parts the title, the start and the goal");
    }
    check_title(text_, lines_.first(title.size()));
    return read_grid(grid, size, drawing);
  }

  DrawnGrid read_grid(Rows grid, Size size, Drawing& drawing) const {
    if (std::max(size.height, size.width) > longest_side) {
      text_.refuse(grid.front().line(), "the grid that begins here has a side of over " +
                                            counted(longest_side, "cell") + ", which is the limit");
    }
    const std::vector<Row> bare = without_frames(grid, size);
    for (const Row& row : bare) {
      check_width(text_, row, size.width);
      if (row.middle(size.width) != Middle::Divided) continue;
      text_.refuse(row.line(), "row " + quote(row.line().text) +
                                   " has a divider in it; grids side by side need the header "
                                   "'width height' above them");
    }
    return drawing.grid_in(bare, size.width);
  }

  const Text& text_;
  std::span<const Line> lines_;
  std::vector<Row> rows_;
  Paragraphs paragraphs_;
};

}  // namespace

std::optional<Drawing> read_two_grids(const Text& text, std::span<const Line> lines) {
  return GridFinder(text, lines).two_grids();
}

std::optional<Drawing> read_one_grid(const Text& text, std::span<const Line> lines,
                                     std::optional<Size> size) {
  return GridFinder(text, lines).one_grid(size);
}

void check_title(const Text& text, std::span<const Line> lines) {
  const std::size_t length = title_length(lines);
  if (length < lines.size()) refuse_header(text.name, lines[length], Format::Ascii);
}

}  // namespace sliding_block
