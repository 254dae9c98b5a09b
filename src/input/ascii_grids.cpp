// All rows are read before any is judged, because the best account of a misfit (sides swapped, no
// goal, another format) depends on all of them.
#include "input/ascii_grids.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "input/header.h"
#include "puzzle/wording.h"
#include "system/utf8.h"

namespace sliding_block {
namespace {

constexpr bool is_symbol(char c) {
  return is_piece_symbol(c) || is_wall_symbol(c) || is_empty_symbol(c);
}

// Two grids of the largest size, in either direction.
constexpr int most_rows_or_cells = 2 * longest_side;

// What stands between the two halves of a row.
enum class Middle : std::uint8_t {
  Closed,   // nothing
  Spaced,   // no more than between other cells
  Parted,   // the row's widest gap
  Divided,  // a bar or an arrow, which only ever stands between start and goal
};

struct Row {
  LineNumber line{};
  std::size_t first = 0;  // in Body::symbols
  int length = 0;
  Middle middle{};
  bool is_four_numbers = false;
};

// Everything below the header.
struct Body {
  std::string symbols;
  std::vector<Row> rows;

  std::string_view symbols_of(const Row& row) const {
    return std::string_view(symbols).substr(row.first, row.length);
  }

  template <class Test>
  bool all_rows(Test test) const {
    return std::all_of(rows.begin(), rows.end(), test);
  }
};

// Reading rows

// The length of the divider that the text begins with, if any.
std::size_t divider_length(std::string_view text) {
  for (const std::string_view divider : {"|", "->", "-->", "=>", "\xE2\x86\x92"}) {
    if (text.starts_with(divider)) return divider.size();
  }
  return 0;
}

[[noreturn]] void refuse_symbol(const LineReader& lines, const Line& line, std::size_t place) {
  const std::string_view rest = line.text.substr(place);
  const std::size_t length = first_character(rest).value_or(Character{0, 1}).length;
  lines.refuse(line.number, quote(rest.substr(0, length)) + " in " + quote(line.text) +
                                " is not a cell; write a letter or digit for a piece, _ for an "
                                "empty cell, # for a wall, and // before a comment");
}

Row read_row(const LineReader& lines, const Line& line, std::string& symbols) {
  const std::string_view text = line.text;
  const auto length = std::count_if(text.begin(), text.end(), is_symbol);
  if (length > most_rows_or_cells) {
    lines.refuse(line.number, "row " + quote(text) + " has " + counted(length, "cell") +
                                  ", but the limit is " + std::to_string(longest_side));
  }
  Row row{line.number, symbols.size(), 0, Middle::Closed, numbers_in<4>(text).has_value()};
  std::size_t gap = 0;
  std::size_t middle_gap = 0;
  std::size_t other_gap = length == 2 ? 1 : 0;  // one space between two cells proves nothing
  for (std::size_t place = 0; place < text.size(); ++place) {
    const bool at_middle = row.length > 0 && 2 * row.length == length;
    if (is_symbol(text[place])) {
      std::size_t& widest = at_middle ? middle_gap : other_gap;
      widest = std::max(widest, std::exchange(gap, 0));
      symbols += text[place];
      ++row.length;
    } else if (is_separator(text[place])) {
      ++gap;
    } else if (const std::size_t divider = at_middle ? divider_length(text.substr(place)) : 0) {
      row.middle = Middle::Divided;
      place += divider - 1;
    } else {
      refuse_symbol(lines, line, place);
    }
  }
  if (middle_gap > 0) {
    row.middle = std::max(row.middle, middle_gap > other_gap ? Middle::Parted : Middle::Spaced);
  }
  return row;
}

// Stops at one row more than any puzzle has.
Body read_body(LineReader& lines) {
  Body body;
  while (body.rows.size() <= most_rows_or_cells) {
    const std::optional<Line> line = lines.next();
    if (!line) break;
    body.rows.push_back(read_row(lines, *line, body.symbols));
  }
  return body;
}

// Finding the layout

// In rising order of certainty.
enum class Fit : std::uint8_t { None, Possible, Plain };

bool has_extent(const Body& body, int height, int width) {
  return std::ssize(body.rows) == height &&
         body.all_rows([&](const Row& row) { return row.length == width; });
}

bool is_parted(const Body& body) {
  return body.all_rows([](const Row& row) { return row.middle >= Middle::Parted; });
}

Fit stacked_fit(const Body& body, Size size) {
  const bool is_whole = body.all_rows([](const Row& row) { return row.middle != Middle::Divided; });
  if (!is_whole || !has_extent(body, 2 * size.height, size.width)) return Fit::None;
  return is_parted(body) ? Fit::Possible : Fit::Plain;
}

Fit side_by_side_fit(const Body& body, Size size) {
  const bool is_open = body.all_rows([](const Row& row) { return row.middle != Middle::Closed; });
  if (!is_open || !has_extent(body, size.height, 2 * size.width)) return Fit::None;
  return is_parted(body) ? Fit::Plain : Fit::Possible;
}

Fit fit_of(const Body& body, Size size) {
  return std::max(stacked_fit(body, size), side_by_side_fit(body, size));
}

// Explaining a misfit

bool looks_side_by_side(const Body& body, Size size) {
  const Row& first = body.rows.front();
  return first.length == 2 * size.width && first.middle != Middle::Closed;
}

[[noreturn]] void refuse_row(const LineReader& lines, const Body& body, const Row& row, int width) {
  const std::string cause = "row " + quote(body.symbols_of(row)) + " has " +
                            counted(row.length, "cell") + " instead of " + std::to_string(width);
  lines.refuse(
      row.line,
      cause + (row.length < width ? "; write _ for each empty cell, or mend the header's width"
                                  : "; each character is one cell, and a comment begins with //"));
}

[[noreturn]] void refuse_misfit(const LineReader& lines, const Header& header, const Body& body) {
  const auto [height, width] = header.size;
  if (body.rows.empty()) lines.refuse(header.line, "the start grid and the goal grid are missing");
  const bool side_by_side = looks_side_by_side(body, header.size);
  const int wanted_cells = side_by_side ? 2 * width : width;
  const int wanted_rows = side_by_side ? height : 2 * height;
  for (int index = 0; index < std::ssize(body.rows); ++index) {
    const Row& row = body.rows[index];
    if (index == wanted_rows) {
      lines.refuse(row.line, "row " + quote(body.symbols_of(row)) +
                                 " comes after both grids; remove it, or mend the header's height");
    }
    if (row.length != wanted_cells) refuse_row(lines, body, row, wanted_cells);
    if (row.middle == (side_by_side ? Middle::Closed : Middle::Divided)) {
      lines.refuse(
          row.line,
          "row " + quote(body.symbols_of(row)) +
              (side_by_side ? " needs a gap between its start and its goal"
                            : " has a divider in it; remove that, and write # for a wall"));
    }
  }
  const LineNumber last = body.rows.back().line;
  if (std::ssize(body.rows) == height) {
    lines.refuse(last, "the goal grid is missing; add its " + counted(height, "row") + " below");
  }
  lines.refuse(last, "the file ends after " + counted(std::ssize(body.rows), "row") + " of the " +
                         std::to_string(wanted_rows) +
                         " that start and goal need; add the rest, or mend the header's height");
}

void check_layout(const LineReader& lines, const Header& header, const Body& body) {
  // Such rows could be a grid, but one without an empty cell.
  if (!body.rows.empty() && body.all_rows([](const Row& row) { return row.is_four_numbers; })) {
    lines.refuse(body.rows.front().line,
                 "lines of four numbers are the block format, which needs a goal file too: "
                 "give INIT GOAL");
  }
  const Fit fit = fit_of(body, header.size);
  if (fit_of(body, transposed(header.size)) > fit) {
    lines.refuse(header.line,
                 "width and height seem swapped in " + header_for(header.size, Format::Ascii) +
                     "; the width comes first, so write " +
                     header_for(transposed(header.size), Format::Ascii) +
                     (fit == Fit::None ? "" : ", or else stack the grids and leave no gaps"));
  }
  if (fit == Fit::None) refuse_misfit(lines, header, body);
}

AsciiGrid cut_grid(const Body& body, Size size, Offset corner) {
  AsciiGrid grid{Grid<char>(size)};
  for_each_cell(size, [&](Cell cell) {
    const Cell place = cell + corner;
    const Row& row = body.rows[place.row];
    grid.symbols[cell] = body.symbols[row.first + place.column];
    if (cell.column == 0) grid.lines.push_back(row.line);
  });
  return grid;
}

}  // namespace

AsciiGrids read_grids(LineReader& lines) {
  const Header header = read_header(lines, Format::Ascii);
  const Body body = read_body(lines);
  check_layout(lines, header, body);
  const Size size = header.size;
  const Offset goal_corner =
      looks_side_by_side(body, size) ? Offset{0, size.width} : Offset{size.height, 0};
  return {cut_grid(body, size, {}), cut_grid(body, size, goal_corner)};
}

}  // namespace sliding_block
