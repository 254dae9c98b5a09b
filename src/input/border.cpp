#include "input/border.h"

namespace sliding_block {
namespace {

std::string_view within_bars(std::string_view text) {
  if (text.size() > 1 && text.starts_with('|')) text.remove_prefix(1);
  if (text.size() > 1 && text.ends_with('|')) text.remove_suffix(1);
  return text;
}

// A mark above or below the grid shows its column by its indentation. In a spreadsheet's file, that
// is the number of empty fields before it.
int lane_of(const Row& mark, const Row& row, int width) {
  const int fields = mark.line().empty_fields - row.line().empty_fields;
  if (!row.has_width(width) || (row.words() == width && fields > 0 && fields < width))
    return fields;
  const std::vector<std::string_view> cells = row.cells(width);
  for (int lane = 0; fields == 0 && lane < width; ++lane) {
    if (row.column_of(cells[lane]) == mark.column_of(mark.text())) return lane;
  }
  throw row.error("the exit K is in line with no column of the board; indent it with spaces");
}

}  // namespace

bool begins_with_frame(Rows rows, Size size) {
  const auto is_rim = [](const Row& row) {
    return is_true_of_all(row.text(), [](char c) { return c == '*' || is_separator(c); });
  };
  const auto is_framed = [&](const Row& row) {
    return row.has_width(size.width + 2) && row.text().starts_with('*') &&
           row.text().ends_with('*');
  };
  return size.height > 0 && size.width > 0 && std::ssize(rows) >= size.height + 2 &&
         is_rim(rows[0]) && is_rim(rows[size.height + 1]) &&
         is_true_of_all(rows.first(size.height + 2), is_framed);
}

Size size_within_frame(Rows grid) {
  const Size outer{static_cast<int>(grid.size()), likeliest_width(grid)};
  const Size inner{outer.height - 2, outer.width - 2};
  return begins_with_frame(grid, inner) ? inner : outer;
}

// An exit mark may take the place of one of the two.
Row without_bars(const Row& row) {
  const std::string_view text = row.text();
  const bool has_mark = text.starts_with('K') || text.ends_with('K') || text.ends_with('>');
  return row.has("|") && (has_mark || text.front() == text.back())
             ? row.with_text(within_bars(text))
             : row;
}

std::optional<ExitMark> take_exit(std::vector<Row>& rows, int width) {
  if (const bool is_above = rows.front().text() == "K";
      rows.size() > 1 && width > 1 && (is_above || rows.back().text() == "K")) {
    const Row mark = is_above ? rows.front() : rows.back();
    rows.erase(is_above ? rows.begin() : rows.end() - 1);
    return {{is_above ? Direction::Up : Direction::Down,
             lane_of(mark, is_above ? rows.front() : rows.back(), width), mark}};
  }
  for (Row& row : rows) {
    for (const std::string_view mark : {"K", ">", "->", "=>", ""}) {
      const std::string_view text = row.text();
      const bool is_left = mark.empty();
      if (row.has_width(width) || !(is_left ? text.starts_with('K') : text.ends_with(mark)))
        continue;
      const Row bare = row.with_text(within_bars(
          trimmed(is_left ? text.substr(1) : text.substr(0, text.size() - mark.size()))));
      if (bare.has_width(width))
        return {{is_left ? Direction::Left : Direction::Right, int(&row - rows.data()),
                 std::exchange(row, bare)}};
    }
  }
  return std::nullopt;
}

}  // namespace sliding_block
