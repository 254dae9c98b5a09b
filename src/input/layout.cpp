// Two grids are stacked or side by side, or there is one alone. Each of these arrangements takes
// rows from where the title ends, and throws at the first that does not fit. Begin with
// `layout_of`.
#include "input/layout.h"

#include <set>

#include "core/formats.h"
#include "input/title.h"
#include "puzzle/names.h"

namespace sliding_block {
namespace {

void check_width(const Row& row, int width, MiddleGap most = MiddleGap::Widest) {
  const int cells = row.width_nearest(width);
  if (cells != width && (is_prose(row) || rule_in(row))) {
    throw row.error(row.quoted() + " is neither a row of " + counted(width, "cell") +
                    " nor a whole rule; a comment begins with //");
  }
  if (cells != width) {
    throw row.error("row " + row.quoted() + " has " + counted(cells, "cell") + " instead of " +
                    std::to_string(width) +
                    (cells < width
                         ? "; write _ for each empty cell, or correct the other rows or the header"
                         : "; a cell is one character, or one word where spaces part all cells") +
                    "; a title or a comment begins with //");
  }
  if (row.middle(width) > most)
    throw row.error("row " + row.quoted() +
                    " has a divider in it; remove that, and write # for a wall");
}

bool have_gaps(Rows rows, int width, MiddleGap least) {
  return is_true_of_all(
      rows, [&](const Row& row) { return row.has_width(width) && row.middle(width) >= least; });
}

// Whether the second half of the cells names some pieces, and only those of the first, as a goal
// does.
bool repeats_names(Rows rows, int width, const auto& is_in_second) {
  std::array<std::set<std::string_view>, 2> names;
  for (Cell at; at.row < std::ssize(rows); at = {at.row + 1, 0}) {
    for (const std::string_view cell : rows[at.row].cells(width)) {
      if (!terrain_in(cell)) names[is_in_second(at)].insert(cell);
      ++at.column;
    }
  }
  return !names[1].empty() &&
         std::includes(names[0].begin(), names[0].end(), names[1].begin(), names[1].end());
}

// Without a divider or a caption, the gap in the middle is not proof enough.
bool is_side_by_side(Rows rows, int width) {
  const auto is_divided = [&](const Row& row) {
    return row.middle(width) == MiddleGap::Divider || row.caption_line;
  };
  return have_gaps(rows, width, MiddleGap::Widest) &&
         (is_true_of_any(rows, is_divided) ||
          repeats_names(rows, width, [&](Cell cell) { return 2 * cell.column >= width; }));
}

// The arrangements, for grids of a known size that begin at a known row.
class Arranger {
 public:
  Arranger(Rows rows, std::size_t first, Size size)
      : above_(rows.first(first + 1)),
        rest_(rows.subspan(first)),
        last_(rows.back()),
        layout_{.size = size} {}

  Layout stacked() && {
    layout_.start = take_grid(layout_.size);
    const Row* const second = rest_.data();
    layout_.goal = take_grid(layout_.size);
    layout_.has_goal_first = is_goal_first(above_, second);
    return finish();
  }

  // A caption names the left grid, unless it stands nearer to the right one.
  Layout side_by_side() && {
    const auto [height, width] = layout_.size;
    for (const Row& row : take_grid({height, 2 * width}, MiddleGap::Divider)) {
      if (row.middle(2 * width) == MiddleGap::None)
        throw row.error("row " + row.quoted() + " needs a gap between its start and its goal");
      layout_.start.push_back(row.part(2 * width, 0, width));
      layout_.goal.push_back(row.part(2 * width, width, width));
    }
    const Row& row = layout_.goal.front();
    const std::optional<Line>& caption = row.caption_line;
    const bool is_on_right =
        caption && (2 * caption->indent > row.line().indent + row.column_of(row.text()) ||
                    caption->empty_fields > row.line().empty_fields);
    layout_.has_goal_first = caption_of(above_) == (is_on_right ? Caption::Start : Caption::Goal);
    return finish();
  }

  Layout alone() && {
    std::vector<Row> rows(rest_.begin(), rest_.end());
    layout_.exit = take_exit(rows, layout_.size.width);
    rest_ = rows;
    layout_.start = take_grid(layout_.size);
    is_goal_first(above_, nullptr);
    return finish();
  }

 private:
  std::vector<Row> take_grid(Size size, MiddleGap most = MiddleGap::Widest) {
    const std::size_t rim = begins_with_frame(rest_, size) ? 1 : 0;
    std::vector<Row> grid;
    for (const Row& row : rest_.subspan(rim, std::min<std::size_t>(size.height, rest_.size()))) {
      grid.push_back(rim == 1 ? row.part(size.width + 2, 1, size.width) : row);
      check_width(grid.back(), size.width, most);
      if (grid.size() > 1 && (row.caption_line || row.begins_file))
        throw row.error("a grid should begin with " + row.quoted() +
                        ", but the one above lacks a row");
    }
    if (std::ssize(grid) < size.height) {
      InputError error = last_.error("the file ends after " + counted(std::ssize(grid), "row") +
                                     " of a grid that needs " + std::to_string(size.height) +
                                     "; add the rest, or correct the header's height");
      error.reach = Reach{static_cast<std::int64_t>(last_.reach) + 1};
      throw InputError(error);
    }
    rest_ = rest_.subspan(size.height + 2 * rim);
    return grid;
  }

  Layout finish() {
    if (rest_.empty()) return std::move(layout_);
    throw rest_[0].error("row " + rest_[0].quoted() +
                         " comes after the last grid; begin a comment with //, or " +
                         "correct the header's height; " + std::string(rules_in_words));
  }

  Rows above_;  // down to the first row of the first grid
  Rows rest_;
  const Row& last_;
  Layout layout_;
};

// Grids below a header

// In a file of ITB's course the header has the rows first, and the number of cars follows it. That
// is too short for a row, and the board has a car P. Its exit mark may be indented with dots.
std::optional<Layout> itb_board(Rows rows, std::size_t first, Size size) {
  if (rows.size() < first + 2 || !count_in(rows[first].text()) ||
      rows[first].characters() >= size.height || !has_any(rows.subspan(first), "P"))
    return std::nullopt;
  std::vector<Row> board(rows.begin() + first + 1, rows.end());
  for (Row* const row : {&board.front(), &board.back()}) {
    const std::string_view text = row->text();
    if (std::ssize(board) > size.width && row->has("K") &&
        std::count(text.begin(), text.end(), '.') + 1 == std::ssize(text))
      *row = row->with_text(text.substr(text.find('K'), 1));
  }
  Layout layout = Arranger(board, 0, transposed(size)).alone();
  if (!layout.exit) throw rows.back().error("the board has no exit; put a K just outside its edge");
  layout.car_count = rows[first];
  return layout;
}

// The height alone says which arrangement is likeliest, and that one is tried first.
Layout of_size(Rows rows, std::size_t first, Size size) {
  const auto stacked = [&] { return Arranger(rows, first, size).stacked(); };
  const auto alone = [&] { return Arranger(rows, first, size).alone(); };
  const auto alone_if_short = [&] {
    const bool is_short = std::cmp_equal(rows.size() - first, size.height);
    return is_short && !is_side_by_side(rows.subspan(first), 2 * size.width)
               ? std::optional(alone())
               : std::nullopt;
  };
  return first_that_accepts<Layout>(
      [&] { return itb_board(rows, first, size); }, alone_if_short, stacked,
      [&] { return Arranger(rows, first, size).side_by_side(); }, alone);
}

// How well the rows fit that size: how far they are accounted for, and if that is to the end,
// whether two grids stand side by side just if the gap in the middle of each row is the widest.
std::pair<Reach, bool> fit_of(Rows rows, std::size_t first, Size size) try {
  const Layout layout = of_size(rows, first, size);
  const bool is_beside = !layout.goal.empty() && std::cmp_equal(rows.size() - first, size.height);
  const bool looks_so =
      have_gaps(rows.subspan(first), size.width * (is_beside ? 2 : 1), MiddleGap::Widest);
  return {Reach::Certain, is_beside == looks_so};
} catch (const InputError& error) {
  return {error.reach, false};
}

Layout with_header(Rows rows, std::size_t title) {
  const Row& header = rows[title];
  const Size size = *size_in(header.text());
  if (const auto cause = why_no_tray(size, header.text())) throw header.error(*cause);
  if (title + 1 == rows.size()) throw header.error("the start grid and the goal grid are missing");
  const auto fit = fit_of(rows, title + 1, size);
  const bool is_in_doubt = !fit.second;
  const auto swapped_fit = is_in_doubt ? fit_of(rows, title + 1, transposed(size)) : fit;
  const auto after_one_grid =
      static_cast<Reach>(static_cast<std::int64_t>(header.reach) + size.width);
  if (swapped_fit > fit && swapped_fit.first > after_one_grid) {
    throw header.error(
        "width and height seem swapped in " + header.quoted() +
        "; the width comes first, so write " + quote(width_and_height(transposed(size))) +
        (fit.first == Reach::Certain ? ", or else stack the grids and leave no gaps" : ""));
  }
  Layout layout = of_size(rows, title + 1, size);
  layout.header = header;
  layout.title.assign(rows.begin(), rows.begin() + title);
  check_title(layout.title, size.width);
  return layout;
}

// Grids without a header. A row of letters looks just like a title, so they are found from the end
// of the file upwards, and what remains above them is the title.

enum class Comments : std::uint8_t { Ignored, CountAsBlank };

// Returns the index of the row that begins the last paragraph. Some files have a blank line after
// every line, so a paragraph begins only where there are more than the fewest between any two rows.
std::size_t last_paragraph(Rows rows, Comments comments) {
  const auto gap_above = [&](std::size_t i) {
    const auto lines = index_of(rows[i].line().number) - index_of(rows[i - 1].line().number);
    return comments == Comments::Ignored ? rows[i].line().blanks_above
                                         : static_cast<std::int64_t>(lines) - 1;
  };
  std::size_t first = rows.size() - 1;
  while (first > 0 && !rows[first].caption_line && !rows[first].begins_file) --first;
  std::int64_t usual = rows.size() - first > 2 ? INT64_MAX : 0;
  for (std::size_t i = first + 1; i < rows.size(); ++i) usual = std::min(usual, gap_above(i));
  std::size_t last = rows.size() - 1;
  while (last > first && gap_above(last) <= usual) --last;
  return last;
}

// The last paragraph is the second grid, and gives the size. The first is as many rows above it.
std::optional<Layout> two_paragraphs(Rows rows, Comments comments) {
  const std::size_t second = last_paragraph(rows, comments);
  if (second == 0) return std::nullopt;
  const Rows last = rows.subspan(second);
  Size size = size_within_frame(last);
  const std::size_t height = size.height;
  const bool is_frame =
      second >= height + 2 && begins_with_frame(rows.subspan(second - height - 2), size);
  const std::size_t first = second - std::min(second, is_frame ? height + 2 : height);
  // Rows such as "12 13" and "__ __" can be read as characters or as words, so both grids vote.
  if (const int voted = likeliest_width(rows.subspan(first));
      !is_frame && height == last.size() && have_gaps(last, voted, MiddleGap::None))
    size.width = voted;

  const auto is_row = [&](const Row& row) {
    return may_be_row(row, last, size.width) && (second >= height || row.has_width(size.width));
  };
  // A comment may also stand within one grid.
  const bool is_parted = comments == Comments::Ignored || is_frame || height < last.size() ||
                         last[0].line().caption != Caption::None ||
                         repeats_names(rows.subspan(first), size.width,
                                       [&](Cell cell) { return first + cell.row >= second; });
  if (!is_parted) return std::nullopt;
  if (!is_frame && !is_true_of_any(rows.subspan(first, second - first), is_row))
    return std::nullopt;
  const bool runs_on = first > 0 && rows[first - 1].has_width(size.width) &&
                       is_row(rows[first - 1]) &&
                       last_paragraph(rows.first(second), comments) < first;
  if (!is_frame && (runs_on || second < height)) {
    throw rows[second - 1].error("the grid that ends with " + rows[second - 1].quoted() +
                                 " must have " + counted(size.height, "row") +
                                 ", as the next has; a blank line parts the " +
                                 "start and the goal, and a title may begin with //");
  }
  Layout layout = Arranger(rows, first, size).stacked();
  check_title(rows.first(first), size.width);
  layout.title.assign(rows.begin(), rows.begin() + first);
  return layout;
}

// The last paragraph holds one grid, or two side by side. Nothing says how high they are, so they
// begin with the first line that could be a row. A Rush Hour board of 6x6 may have blank lines
// within it, and its cells may be typed in pairs.
Layout one_paragraph(Rows rows, bool has_goal_line) {
  std::size_t first = last_paragraph(rows, Comments::Ignored);
  const std::size_t board = rows.size() - std::min<std::size_t>(standard_board.height, rows.size());
  const bool is_board = !has_goal_line &&
                        std::cmp_equal(rows.size() - board, standard_board.height) &&
                        have_gaps(rows.subspan(board), standard_board.width, MiddleGap::None);
  if (is_board && !is_prose(rows[board])) first = std::min(first, board);
  const std::size_t voters = first + (first + 1 < rows.size() && is_prose(rows[first]) ? 1 : 0);
  int width = is_board ? standard_board.width : likeliest_width(rows.subspan(voters));
  // Two words may be two cells, or the rows of two grids.
  const auto is_right = [](Cell cell) { return cell.column == 1; };
  if (width == 2 && have_gaps(rows.last(1), rows.back().characters(), MiddleGap::Widest) &&
      !(is_side_by_side(rows.subspan(first), 2) && repeats_names(rows.subspan(first), 2, is_right)))
    width = rows.back().characters();
  const auto is_title = [&](std::size_t i) {
    const bool is_underlined =
        is_prose(rows[i]) && rows[i + 1].text().find_first_not_of('=') == std::string::npos;
    return is_underlined || !may_be_row(rows[i], rows, width);
  };
  while (first + 1 < rows.size() && is_title(first)) ++first;

  const Rows grid = rows.subspan(first);
  check_title(rows.first(first), width);
  // The words of a mistyped rule may happen to be as many as the cells of a row.
  for (const Row& row : grid) {
    if (row.has_gaps() && !grid[0].has_gaps() && holds_rule(row)) check_title({&row, 1}, width);
  }
  // A line of numbers alone is more likely a header or a block than a grid.
  const bool is_beside = is_side_by_side(grid, width);
  if (grid.size() == 1 && !has_goal_line && !grid[0].has("_.|>") &&
      !could_be_title(grid[0].text()) && (!is_beside || !is_true_of_any(grid[0].text(), is_letter)))
    check_title(grid, 0);
  std::vector<Row> bare(grid.begin(), grid.end());
  take_exit(bare, width);
  const int height = static_cast<int>(bare.size());
  const Size framed = size_within_frame(bare);
  Layout layout =
      is_beside
          ? Arranger(rows, first, {height, width / 2}).side_by_side()
          : Arranger(rows, first, framed.height < height ? framed : Size{height, width}).alone();
  layout.title.assign(rows.begin(), rows.begin() + first);
  return layout;
}

}  // namespace

Layout layout_of(const Document& document) {
  if (document.rows.empty()) throw InputError(document.name, "there is no grid in it");
  std::vector<Row> rows;
  std::transform(document.rows.begin(), document.rows.end(), std::back_inserter(rows),
                 without_bars);
  const std::size_t title = title_length(rows);
  Layout layout = title < rows.size() && size_in(rows[title].text())
                      ? with_header(rows, title)
                      : first_that_accepts<Layout>(
                            [&] { return two_paragraphs(rows, Comments::Ignored); },
                            [&] { return two_paragraphs(rows, Comments::CountAsBlank); },
                            [&] { return one_paragraph(rows, document.has_goal_line()); });
  if (!is_tray(layout.size))
    throw layout.start[0].error("the grid that begins here has a side of over " +
                                counted(longest_side, "cell") + ", the limit");
  if (layout.has_goal_first) std::swap(layout.start, layout.goal);
  return layout;
}

bool has_two_grids(const Document& document) try {
  return !layout_of(document).goal.empty();
} catch (const InputError&) {
  return false;
}

}  // namespace sliding_block
