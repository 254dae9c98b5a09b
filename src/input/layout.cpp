#include "input/layout.h"

#include <algorithm>

#include <map>
#include <set>
#include <utility>

#include "puzzle/names.h"

namespace sliding_block {
namespace {

// Frames: grids with the rim of stars that the solver prints round them

bool begins_with_frame(Rows rows, Size size) {
  const auto is_rim = [&](const Row& row) {
    return row.has_width(size.width + 2) &&
           is_true_of_all(row.text(), [](char c) { return c == '*' || is_separator(c); });
  };
  return size.height > 0 && size.width > 0 && std::ssize(rows) >= size.height + 2 &&
         is_rim(rows.front()) && is_rim(rows[size.height + 1]);
}

// Takes the rows as a sequence of grids of this size, and removes the rim from each that has one.
std::vector<Row> without_frames(Rows rows, Size size) {
  std::vector<Row> bare;
  while (!rows.empty()) {
    const bool is_frame = begins_with_frame(rows, size);
    const std::size_t height = std::min<std::size_t>(size.height, rows.size());
    for (const Row& row : rows.subspan(is_frame ? 1 : 0, height)) {
      const bool has_rim = is_frame && row.has_width(size.width + 2) &&
                           row.text().starts_with('*') && row.text().ends_with('*');
      bare.push_back(has_rim ? row.part(size.width + 2, 1, size.width) : row);
    }
    rows = rows.subspan(is_frame ? height + 2 : height);
  }
  return bare;
}

// Widths

// Returns the width that most rows have. A row can be read as characters or as words, and it votes
// for both widths; a row of one word votes only for its characters. A tie goes to the smaller
// width, which is the reading as words.
int likeliest_width(Rows rows) {
  std::map<int, int> votes{{1, 0}};
  for (const Row& row : rows) {
    if (row.characters() > 0) ++votes[row.characters()];
    if (row.words() > 1 && row.words() != row.characters()) ++votes[row.words()];
  }
  const auto has_fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(votes.begin(), votes.end(), has_fewer)->first;
}

// Returns the size of the grid, without its rim if it is a frame.
Size size_of(Rows grid) {
  const Size outer{static_cast<int>(grid.size()), likeliest_width(grid)};
  const Size inner{outer.height - 2, outer.width - 2};
  return begins_with_frame(grid, inner) ? inner : outer;
}

// Whether the rows have just this extent, and the gap in the middle of each is within these bounds.
bool all_match(Rows rows, Size extent, MiddleGap least, MiddleGap most = MiddleGap::Divider) {
  return std::ssize(rows) == extent.height && is_true_of_all(rows, [&](const Row& row) {
           return row.has_width(extent.width) && row.middle(extent.width) >= least &&
                  row.middle(extent.width) <= most;
         });
}

bool is_grid(Rows rows, Size size) {
  return all_match(rows, size, MiddleGap::None, MiddleGap::Widest);
}

// How well some rows fit two grids of a given size. A later value is a better fit.
enum class Fit : std::uint8_t { None, Possible, Certain };

// The start stands above the goal or beside it. If every row has its widest gap in the middle, the
// first is in doubt and the second is not.
Fit fit_of(Rows rows, Size size) {
  const Size stacked{2 * size.height, size.width};
  const Size beside{size.height, 2 * size.width};
  if (is_grid(rows, stacked))
    return all_match(rows, stacked, MiddleGap::Widest) ? Fit::Possible : Fit::Certain;
  if (!all_match(rows, beside, MiddleGap::Ordinary)) return Fit::None;
  return all_match(rows, beside, MiddleGap::Widest) ? Fit::Certain : Fit::Possible;
}

// Paragraphs

// Returns the index of the first row of each paragraph. Some files have a blank line after every
// line, so a paragraph begins only where there are more blank lines than the fewest between any two
// rows since the last caption. If that finds no break, comment lines are counted as blank too.
std::set<std::size_t> paragraphs_of(Rows rows) {
  std::size_t first = rows.size() - 1;
  while (first > 0 && !rows[first].begins_grid()) --first;
  std::set<std::size_t> firsts{0, first};
  for (const bool counts_comments : {false, true}) {
    const auto gap_above = [&](std::size_t i) {
      const auto lines = index_of(rows[i].line().number) - index_of(rows[i - 1].line().number);
      return counts_comments ? static_cast<std::int64_t>(lines) - 1 : rows[i].line().blanks_above;
    };
    std::int64_t usual = rows.size() - first > 2 ? INT64_MAX : 0;
    for (std::size_t i = first + 1; i < rows.size(); ++i) usual = std::min(usual, gap_above(i));
    for (std::size_t i = 1; i < rows.size(); ++i) {
      if (gap_above(i) > usual || rows[i].begins_grid()) firsts.insert(i);
    }
    if (firsts.size() > 1) break;
  }
  return firsts;
}

class LayoutFinder {
 public:
  LayoutFinder(const PuzzleText& text, Rows rows) : text_(text), rows_(rows) {}

  Layout find() && {
    const std::size_t title = title_length(rows_);
    if (rows_.empty()) {
      layout_.fault = InputError(text_.name, "there is no grid in it");
    } else if (title < rows_.size() && size_in(rows_[title].text())) {
      layout_.header = rows_[title];
      find_below_header(rows_.subspan(title + 1));
    } else {
      find_without_header();
    }
    return std::move(layout_);
  }

 private:
  // Only the first fault is kept.
  void fail(const Row& row, const std::string& cause) {
    if (!layout_.fault) layout_.fault = row.error(cause);
  }

  void check_row(const Row& row, int width, std::string_view or_else = {}) {
    const std::string this_row = "row " + row.quoted();
    const int cells = row.width_nearest(width);
    if (rule_in(row) && !row.has_width(width)) {
      fail(row, "the rule " + row.quoted() + " must follow the grids");
    } else if (cells < 0 || (cells == width && row.middle(width) == MiddleGap::Divider)) {
      fail(row, this_row + " has a divider in it; remove that, and write # for a wall");
    } else if (cells != width) {
      fail(row, this_row + " has " + counted(cells, "cell") + " instead of " +
                    std::to_string(width) +
                    (cells < width ? "; write _ for each empty cell" + std::string(or_else)
                                   : "; a cell is one character, or one word where spaces part all "
                                     "cells, and a comment begins with //"));
    }
  }

  void take_side_by_side(Rows rows) {
    const int width = layout_.size.width;
    for (const Row& row : rows) {
      layout_.start.push_back(row.part(2 * width, 0, width));
      layout_.goal.push_back(row.part(2 * width, width, width));
    }
  }

  // Exit marks

  // Returns the rows without the exit mark, if they have one.
  std::vector<Row> take_exit(Rows rows, int width) {
    if (rows.size() > 1 && width > 1) {
      if (is_lone_mark(rows.front()))
        return take_mark(rows.front(), Direction::Up, rows.subspan(1), width);
      if (is_lone_mark(rows.back()))
        return take_mark(rows.back(), Direction::Down, rows.first(rows.size() - 1), width);
    }
    std::vector<Row> bare(rows.begin(), rows.end());
    for (int lane = 0; lane < std::ssize(rows) && !layout_.exit; ++lane) {
      const Row& row = rows[lane];
      const std::string_view text = row.text();
      const auto cut = [&](Direction side, std::string_view rest) {
        if (row.has_width(width) || !row.with_text(rest).has_width(width)) return;
        layout_.exit = {side, lane, row};
        bare[lane] = row.with_text(rest);
      };
      if (text.starts_with('K')) cut(Direction::Left, text.substr(1));
      for (const std::string_view mark : {"K", ">", "->", "=>"}) {
        if (text.ends_with(mark)) cut(Direction::Right, text.substr(0, text.size() - mark.size()));
      }
    }
    return bare;
  }

  static bool is_lone_mark(const Row& row) { return row.text() == "K"; }

  // A mark above or below the grid shows its column by its indentation. In a spreadsheet's file,
  // that is the number of empty fields before it.
  std::vector<Row> take_mark(const Row& mark, Direction side, Rows grid, int width) {
    const Row& row = side == Direction::Up ? grid.front() : grid.back();
    const int fields = mark.line().empty_fields - row.line().empty_fields;
    const auto offset =
        mark.line().indent + (mark.text().data() - mark.line().text.data()) - row.line().indent;
    int lane = row.words() == width && fields > 0 ? fields : -1;
    for (int column = 0; fields == 0 && row.has_width(width) && column < width; ++column) {
      if (row.cells(width)[column].data() - row.text().data() == offset) lane = column;
    }
    if (row.has_width(width) && (lane < 0 || lane >= width))
      fail(mark, "the exit K is in line with no column of the board; indent it with spaces");
    layout_.exit = {side, lane, mark};
    return {grid.begin(), grid.end()};
  }

  // Grids below a header

  void find_below_header(Rows body) {
    const Row& header = *layout_.header;
    const Size size = layout_.size = *size_in(header.text());
    if (const auto cause = why_no_tray(size, header.text())) return fail(header, *cause);
    const std::vector<Row> rows = without_frames(body, size);
    const Fit fit = fit_of(rows, size);
    if (fit == Fit::None) {
      if (has_car_count(body)) return find_below_car_count(body);
      layout_.start = take_exit(rows, size.width);
      if (is_grid(layout_.start, size)) return;
    }
    if (fit_of(rows, transposed(size)) > fit ||
        (fit == Fit::None && is_grid(take_exit(rows, size.height), transposed(size)))) {
      fail(header, "width and height seem swapped in " + header.quoted() +
                       "; the width comes first, so write " +
                       quote(std::to_string(size.height) + ' ' + std::to_string(size.width)) +
                       (fit == Fit::None ? "" : ", or else stack the grids and leave no gaps"));
    } else if (fit == Fit::None) {
      explain_misfit(layout_.start);
    } else if (std::ssize(rows) == size.height) {
      take_side_by_side(rows);
    } else {
      layout_.start.assign(rows.begin(), rows.begin() + size.height);
      layout_.goal.assign(rows.begin() + size.height, rows.end());
    }
  }

  // Whether the first line is a number that is too short for a row, above a board with the car P.
  bool has_car_count(Rows body) const {
    const auto has_red_car = [](const Row& row) {
      return row.text().find('P') != std::string::npos;
    };
    return body.size() > 1 && count_in(body[0].text()) && is_true_of_any(body, has_red_car) &&
           body[0].characters() < layout_.size.height;
  }

  // In such a file the header has the rows first.
  void find_below_car_count(Rows body) {
    const Size size = layout_.size = transposed(layout_.size);
    layout_.car_count = body.front();
    std::vector<Row> board(body.begin() + 1, body.end());
    // A mark above or below the board may be indented with dots, since the header gives the height.
    for (Row* const row : {&board.front(), &board.back()}) {
      const std::string_view text = row->text();
      const std::size_t mark = text.find_first_not_of('.');
      if (std::ssize(board) > size.height && mark == text.find_last_not_of('.') &&
          mark == text.find('K') && mark != std::string::npos)
        *row = row->with_text(text.substr(mark, 1));
    }
    layout_.start = take_exit(board, size.width);
    for (const Row& row : layout_.start) check_row(row, size.width, ", or correct the header");
    if (std::ssize(layout_.start) != size.height) {
      fail(*layout_.header, layout_.header->quoted() + " announces " + counted(size.height, "row") +
                                ", but the board has " + std::to_string(layout_.start.size()));
    }
    if (!layout_.exit) fail(body.back(), "the board has no exit; put a K just outside its edge");
  }

  void explain_misfit(Rows rows) {
    const auto [height, width] = layout_.size;
    if (rows.empty()) return fail(*layout_.header, "the start grid and the goal grid are missing");
    const bool is_beside = !rows.front().has_width(width) &&
                           all_match(rows.first(1), {1, 2 * width}, MiddleGap::Ordinary);
    const int wanted = is_beside || std::ssize(rows) < height ? height : 2 * height;
    for (const Row& row : rows.first(std::min<std::size_t>(wanted, rows.size()))) {
      if (!is_beside || !row.has_width(2 * width)) {
        check_row(row, is_beside ? 2 * width : width, ", or correct the header's width");
      } else if (row.middle(2 * width) == MiddleGap::None) {
        fail(row, "row " + row.quoted() + " needs a gap between its start and its goal");
      }
    }
    if (std::ssize(rows) > wanted) {
      fail(rows[wanted],
           "row " + rows[wanted].quoted() + " comes after both grids; remove it, or " +
               "correct the header's height; the rules are " + std::string(rules_in_words));
    }
    fail(rows.back(), "the file ends after " + counted(std::ssize(rows), "row") + " of the " +
                          std::to_string(wanted) + " that " +
                          (wanted == height ? "the start needs" : "start and goal need") +
                          "; add the rest, or correct the header's height");
  }

  // Grids without a header. A row of letters looks just like a title, so they are found from the
  // end of the file upwards, and what remains above them is the title.

  void find_without_header() {
    paragraphs_ = paragraphs_of(rows_);
    last_ = rows_.subspan(*paragraphs_.rbegin());
    if (const GridStyle style(last_); !find_two_grids(style)) find_last_grid(style);
    if (std::max(layout_.size.height, layout_.size.width) <= longest_side) return;
    layout_.fault = layout_.start.front().error("the grid that begins here has a side of over " +
                                                counted(longest_side, "cell") + ", the limit");
  }

  // The last paragraph is the goal and gives the size. The start is as many rows above it, if at
  // least half of those look right.
  bool find_two_grids(const GridStyle& style) {
    const Rows above = rows_.first(rows_.size() - last_.size());
    Size size = size_of(last_);
    const auto last_rows = [&](int count) {
      return above.last(std::min<std::size_t>(count, above.size()));
    };
    const bool is_frame = begins_with_frame(last_rows(size.height + 2), size);
    const Rows start = last_rows(is_frame ? size.height + 2 : size.height);
    std::vector<Row> both = without_frames(start, size);
    const std::size_t start_height = both.size();
    for (const Row& row : without_frames(last_, size)) both.push_back(row);
    // Rows such as "12 13" and "__ __" can be read as characters or as words, so the start also
    // votes on the width.
    if (const Size voted{size.height, likeliest_width(both)}; is_grid(last_, voted)) size = voted;

    const auto is_row = [&](const Row& row) { return style.is_plainly_row(row, size.width); };
    const auto looks_right = [&](const Row& row) {
      return style.has_shape_of_row(row, size.width);
    };
    const auto goal = both.begin() + static_cast<std::ptrdiff_t>(start_height);
    if (2 * std::count_if(both.begin(), goal, looks_right) < size.height) return false;

    layout_.size = size;
    layout_.start.assign(both.begin(), goal);
    layout_.goal.assign(goal, both.end());
    const Rows title = above.first(above.size() - start.size());
    const bool runs_on =
        !paragraphs_.contains(title.size()) && !is_frame && style.is_row(title.back(), size.width);
    if (runs_on || std::ssize(start) < size.height ||
        std::count_if(title.begin(), title.end(), is_row) > 1) {
      fail(start.back(), "the grid that ends with " + start.back().quoted() + " must have " +
                             counted(size.height, "row") + ", as the goal has; a blank line " +
                             "parts the title, the start and the goal");
    }
    check_title(title);
    for (const Row& row : both) check_row(row, size.width);
    return true;
  }

  // The last paragraph holds one grid, or two side by side. It may begin with a title.
  void find_last_grid(const GridStyle& style) {
    const Rows grid = last_grid(style);
    const int width = likeliest_width(grid);
    const Rows title = rows_.first(rows_.size() - grid.size());
    const auto is_row = [&](const Row& row) { return style.is_plainly_row(row, width); };
    if (std::count_if(title.begin(), title.end(), is_row) > 1) {
      fail(grid.front(), "the grid that begins with " + grid.front().quoted() + " has " +
                             counted(std::ssize(grid), "row") +
                             ", and more stand above it; start " +
                             "and goal must be of one size, with a blank line only between them");
    }
    check_title(title);
    for (const int cells : {width, grid.back().characters()}) {
      if (!is_side_by_side(grid, cells)) continue;
      layout_.size = {static_cast<int>(grid.size()), cells / 2};
      return take_side_by_side(grid);
    }
    // A lone line of numbers is more likely a header or a block than a grid.
    if (grid.size() == 1 && !text_.has_goal_line() &&
        grid[0].text().find_first_of("_.") == std::string::npos)
      check_title(grid);
    // The rows of a Rush Hour board may be typed in pairs of cells, which could be three words.
    const bool is_board = is_grid(grid, standard_board) && !text_.has_goal_line();
    const std::vector<Row> bare = take_exit(grid, width);
    layout_.size = is_board ? standard_board : size_of(bare);
    layout_.start = without_frames(bare, layout_.size);
    for (const Row& row : layout_.start)
      check_row(row, layout_.size.width, ", or if it is a title, put a blank line below it");
  }

  // Nothing says how high a single grid is. So it begins with the first line that could be a row,
  // even a mistyped one, unless that would spoil a whole Rush Hour board.
  Rows last_grid(const GridStyle& style) const {
    const Rows board = rows_.last(std::min<std::size_t>(standard_board.height, rows_.size()));
    const auto goes_on = [&](const Row& above) {
      const std::string_view text = above.text();
      const bool has_car = std::adjacent_find(text.begin(), text.end()) != text.end();
      return style.is_row(above, standard_board.width) || is_lone_mark(above) ||
             (above.has_width(standard_board.width + 1) && has_car &&
              text.find_first_of("K>") != std::string::npos);
    };
    if (is_grid(board, standard_board) &&
        (last_.size() > board.size() ? !goes_on(board.data()[-1]) : !text_.has_goal_line()))
      return board;
    const int width = likeliest_width(last_);
    const auto is_row = [&](const Row& row) {
      return style.may_be_mistyped_row(row, width) || is_lone_mark(row);
    };
    return last_.subspan(std::find_if(last_.begin(), last_.end() - 1, is_row) - last_.begin());
  }

  // Without a divider, the gap in the middle is not proof enough. The right half must also name
  // only pieces of the left.
  static bool is_side_by_side(Rows rows, int width) {
    const Size extent{static_cast<int>(rows.size()), width};
    if (!all_match(rows, extent, MiddleGap::Widest)) return false;
    std::set<std::string_view> left;
    std::set<std::string_view> right;
    for (const Row& row : rows) {
      if (row.middle(width) == MiddleGap::Divider) return true;
      const std::vector<std::string_view> cells = row.cells(width);
      for (int column = 0; column < width; ++column) {
        if (!terrain_in(cells[column])) (2 * column < width ? left : right).insert(cells[column]);
      }
    }
    return !right.empty() && std::includes(left.begin(), left.end(), right.begin(), right.end());
  }

  void check_title(Rows title) {
    if (title_length(title) == title.size()) return;
    const Row& row = title[title_length(title)];
    fail(row,
         why_not_numbers(row.text(), "width height") +
             (numbers_in<4>(row.text()) ? "; if this is a goal file, name its INIT file before it"
                                        : "; if it is a title, begin it with //"));
  }

  const PuzzleText& text_;
  Rows rows_;
  Layout layout_;
  std::set<std::size_t> paragraphs_;
  Rows last_;  // the last paragraph
};

}  // namespace

// A word such as "goal" is also a row of four pieces. It is taken as one if that makes two whole
// grids.
Layout layout_of(const PuzzleText& text) {
  Layout layout = LayoutFinder(text, text.rows).find();
  if (layout.has_two_grids()) return layout;
  std::vector<Row> rows = text.rows;
  std::optional<InputError> disorder = remove_captions(rows);
  if (rows.size() == text.rows.size()) return layout;
  layout = LayoutFinder(text, rows).find();
  layout.has_captions = true;
  if (disorder) layout.fault = std::move(disorder);
  return layout;
}

}  // namespace sliding_block
