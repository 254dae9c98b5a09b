// All rows are read before any is judged, because the best account of a misfit (sides swapped, no
// goal, another format) depends on all of them.
#include "input/ascii_format.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "puzzle/wording.h"

namespace sliding_block {
namespace {

// Finding the layout

// In rising order of certainty.
enum class Fit : std::uint8_t { None, Possible, Plain };

// Whether they are so many rows of so many cells, and the middle of each passes the test.
template <class Test>
bool all_middles(std::span<const Row> rows, Size extent, Test test) {
  return std::ssize(rows) == extent.height &&
         std::all_of(rows.begin(), rows.end(), [&](const Row& row) {
           return row.has_width(extent.width) && test(row.middle(extent.width));
         });
}

bool is_parted(Middle middle) { return middle >= Middle::Parted; }
bool is_undivided(Middle middle) { return middle != Middle::Divided; }
bool is_open(Middle middle) { return middle != Middle::Closed; }

Fit stacked_fit(std::span<const Row> rows, Size size) {
  const Size extent{2 * size.height, size.width};
  if (!all_middles(rows, extent, is_undivided)) return Fit::None;
  return all_middles(rows, extent, is_parted) ? Fit::Possible : Fit::Plain;
}

Fit side_by_side_fit(std::span<const Row> rows, Size size) {
  const Size extent{size.height, 2 * size.width};
  if (!all_middles(rows, extent, is_open)) return Fit::None;
  return all_middles(rows, extent, is_parted) ? Fit::Plain : Fit::Possible;
}

Fit fit_of(std::span<const Row> rows, Size size) {
  return std::max(stacked_fit(rows, size), side_by_side_fit(rows, size));
}

// Explaining a misfit

bool looks_side_by_side(const Row& first, Size size) {
  return !first.has_width(size.width) && first.has_width(2 * size.width) &&
         is_open(first.middle(2 * size.width));
}

[[noreturn]] void refuse_misfit(const Text& text, const Header& header, std::span<const Row> rows) {
  const auto [height, width] = header.size;
  if (rows.empty())
    throw InputError(text.name, header.line, "the start grid and the goal grid are missing");
  const bool side_by_side = looks_side_by_side(rows.front(), header.size);
  const int wanted_cells = side_by_side ? 2 * width : width;
  const int wanted_rows = side_by_side ? height : 2 * height;
  for (int index = 0; index < std::ssize(rows); ++index) {
    const Row& row = rows[index];
    const std::string this_row = "row " + quote(row.line().text);
    if (index == wanted_rows) {
      text.refuse(row.line(), this_row + " comes after both grids; remove it, or mend the " +
                                  "header's height; the rules are " + std::string(rules_in_words));
    }
    if (rule_in(row.line()))
      text.refuse(row.line(), "the rule " + quote(row.line().text) + " must follow both grids");
    check_width(text, row, wanted_cells, ", or mend the header's width");
    if (row.middle(wanted_cells) == (side_by_side ? Middle::Closed : Middle::Divided)) {
      text.refuse(
          row.line(),
          this_row + (side_by_side ? " needs a gap between its start and its goal"
                                   : " has a divider in it; remove that, and write # for a wall"));
    }
  }
  const Line& last = rows.back().line();
  if (std::ssize(rows) == height) {
    const char* const or_else =
        header.size == Size{6, 6} ? ", or for Rush Hour leave the header out" : "";
    text.refuse(last,
                "the goal grid is missing; add its " + counted(height, "row") + " below" + or_else);
  }
  text.refuse(last, "the file ends after " + counted(std::ssize(rows), "row") + " of the " +
                        std::to_string(wanted_rows) +
                        " that start and goal need; add the rest, or mend the header's height");
}

void check_layout(const Text& text, const Header& header, std::span<const Row> rows) {
  const Fit fit = fit_of(rows, header.size);
  if (fit_of(rows, transposed(header.size)) > fit) {
    throw InputError(text.name, header.line,
                     "width and height seem swapped in " + header_for(header.size, Format::Ascii) +
                         "; the width comes first, so write " +
                         header_for(transposed(header.size), Format::Ascii) +
                         (fit == Fit::None ? "" : ", or else stack the grids and leave no gaps"));
  }
  if (fit == Fit::None) refuse_misfit(text, header, rows);
}

}  // namespace

Drawing read_under_header(const Text& text, const Header& header, std::span<const Line> body,
                          bool needs_goal) {
  const auto [height, width] = header.size;
  Drawing drawing;
  // On a tray ten cells wide, even "lengthwise" can be a row.
  if (stacked_fit(rows_of(body), header.size) == Fit::None) drawing.rules = take_rules(body);
  const std::vector<Row> bare = without_frames(rows_of(body), header.size);
  const std::span<const Row> rows = bare;

  if (!needs_goal && fit_of(rows, header.size) == Fit::None &&
      all_middles(rows, header.size, is_undivided)) {
    drawing.start = drawing.grid_in(rows, width);
    return drawing;
  }
  check_layout(text, header, rows);
  if (std::ssize(rows) == height) {
    drawing.start = drawing.grid_in(rows, 2 * width, 0, width);
    drawing.goal = drawing.grid_in(rows, 2 * width, width, width);
  } else {
    drawing.start = drawing.grid_in(rows.first(height), width);
    drawing.goal = drawing.grid_in(rows.last(height), width);
  }
  return drawing;
}

void check_width(const Text& text, const Row& row, int width, std::string_view mend) {
  row.check(text);
  if (row.has_width(width)) return;
  const int cells = row.width_nearest(width);
  text.refuse(row.line(),
              "row " + quote(row.line().text) + " has " + counted(cells, "cell") + " instead of " +
                  std::to_string(width) +
                  (cells < width ? "; write _ for each empty cell" + std::string(mend)
                                 : "; a cell is one character, or one word where spaces part all "
                                   "cells, and a comment begins with //"));
}

}  // namespace sliding_block
