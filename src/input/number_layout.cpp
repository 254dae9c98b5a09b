// Finds the grids of a number puzzle in a file's rows. number_format.cpp makes a puzzle of them.
#include "input/number_format.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string>
#include <utility>

#include "puzzle/names.h"

namespace sliding_block {
namespace {

// From lines to numbers

constexpr int no_number = -1;
constexpr int most_tiles = longest_side * longest_side;

struct NumberRow {
  Row row;  // without its comment
  std::vector<int> numbers{};
  std::string_view invalid{};  // the first field that is not a number

  int length() const { return static_cast<int>(numbers.size()); }
};

using NumberRows = std::span<const NumberRow>;

// Returns the tile that a field stands for: 0 for a blank, and `no_number` if it is not a tile.
int number_on(std::string_view field) {
  constexpr std::size_t longest_number = 7;
  const std::optional<int> number = count_in(field);
  if (number) return *number <= most_tiles ? *number : no_number;
  const bool is_blank = terrain_in(field) == Terrain::Floor || lower_case(field) == "x" ||
                        field.find_first_not_of('-') == std::string_view::npos;
  return is_blank && field.size() <= longest_number ? 0 : no_number;
}

int side_of_square(std::size_t cells) { return static_cast<int>(std::lround(std::sqrt(cells))); }

bool is_square(std::size_t cells) {
  const std::size_t side = side_of_square(cells);
  return side > 1 && side * side == cells;
}

Row without_comment(const Row& row) {
  const std::size_t comment = row.text().find('#');
  return comment == std::string_view::npos ? row : row.with_text(row.text().substr(0, comment));
}

// If `is_unspaced`, each character is a cell, as in "1_3" or "120". Otherwise each field is a cell.
void append_numbers(std::string_view text, bool is_unspaced, NumberRow& row) {
  for (std::string_view field; row.length() <= most_tiles && !(field = take_field(text)).empty();) {
    const std::size_t length = is_unspaced ? 1 : field.size();
    for (std::size_t at = 0; at < field.size(); at += length) {
      row.numbers.push_back(number_on(field.substr(at, length)));
      if (row.numbers.back() == no_number && row.invalid.empty()) row.invalid = field;
    }
  }
}

// A row of tiles ends at a bracket, at a slash, and at the end of a line. The exception is JSON as
// programs indent it, where a bracket stands alone and each number has a line of its own.
std::vector<NumberRow> number_rows_in(Rows rows, bool is_unspaced) {
  std::vector<NumberRow> split;
  bool is_indented_json = false;
  bool has_ended = true;
  for (const Row& row : rows) {
    is_indented_json = is_indented_json || row.text() == "[";
    for (std::string_view text = row.text(); !text.empty() && split.size() <= Sheet::most_lines;) {
      const std::size_t end = std::min(text.find_first_of("[](){}/"), text.size());
      if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) {
        if (has_ended) split.push_back({row});
        append_numbers(part, is_unspaced, split.back());
      }
      has_ended = end < text.size() || !is_indented_json || row.words() != 1;
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }
  return split;
}

// A grid may be written without spaces only if each tile is one digit, so it has at most ten cells
// and five rows. The file is read that way only if none of its lines has a separator.
bool is_unspaced(Rows rows) {
  constexpr std::size_t longest_line = 14;
  constexpr std::size_t most_rows = 11;
  const auto is_short_word = [](const Row& row) {
    return row.text().size() <= longest_line && !is_true_of_any(row.text(), is_separator);
  };
  return !rows.empty() && rows.size() <= most_rows && rows.back().text().size() > 1 &&
         is_true_of_all(rows, is_short_word);
}

// A line without a digit is no title if it opens a list, or is the blank above single numbers.
Rows below_title(Rows rows) {
  std::size_t title = title_length(rows);
  const Rows below = rows.subspan(title);
  const auto has_one_word = [](const Row& row) { return row.words() == 1; };
  if (title > 0 && number_on(rows[title - 1].text()) == 0 && is_square(below.size() + 1) &&
      !is_unspaced(below) && is_true_of_all(below, has_one_word))
    --title;
  const auto opens_list = [](const Row& row) { return row.text() == "["; };
  const Rows above = rows.first(title);
  return rows.subspan(std::find_if(above.begin(), above.end(), opens_list) - above.begin());
}

// The size of the grid

// Whether a line with so many numbers is meant to hold a whole grid. That is assumed if it has more
// than three quarters of the grid's cells, which leaves room for a few mistakes.
bool is_whole_grid(std::int64_t numbers, std::int64_t cells) { return 4 * numbers > 3 * cells; }

// One interpretation of the rows: either the first is the size, or it is a row of the grid.
struct NumberReading {
  std::vector<NumberRow> rows;
  std::size_t count = 0;  // of numbers
  std::optional<Row> header{};
  Size size{};

  explicit NumberReading(Rows lines) : rows(number_rows_in(lines, is_unspaced(lines))) {
    for (const NumberRow& row : rows) count += row.numbers.size();
  }

  // Counts the distinct numbers below `limit` among the first `first` numbers. The limit itself
  // counts as 0, since a grid of n cells may have n for its blank.
  int distinct(std::size_t first, std::size_t limit) const {
    std::vector<bool> seen(limit);
    for (const NumberRow& row : rows) {
      for (const int number : std::span(row.numbers).first(std::min(first, row.numbers.size()))) {
        if (number != no_number && std::cmp_less_equal(number, limit)) seen[number % limit] = true;
      }
      first -= std::min(first, row.numbers.size());
    }
    return static_cast<int>(std::count(seen.begin(), seen.end(), true));
  }
  int distinct() const { return distinct(count, 2 * count); }

  // The tiles that are missing from the first grid, plus the numbers too many or too few for one
  // grid or two.
  int mistakes() const {
    const int cells = size.area();
    const int numbers = static_cast<int>(count);
    return cells - distinct(cells, cells) +
           std::min(std::abs(numbers - cells), std::abs(numbers - 2 * cells));
  }

  int commonest_length() const {
    std::map<int, int> votes;
    int commonest = 0;
    for (const NumberRow& row : rows) {
      if (++votes[row.length()] > votes[commonest]) commonest = row.length();
    }
    return commonest;
  }
};

// Infers the size. A grid on one line, or with one number on each line, is taken to be square.
NumberReading reading_without_header(Rows lines) {
  NumberReading reading(lines);
  if (reading.rows.empty()) return reading;
  const int tiles = reading.distinct();
  const int rows = static_cast<int>(reading.rows.size());
  // With a goal grid each tile occurs twice, and without one it occurs once. The test is halfway
  // between.
  const bool has_goal = rows > 1 && std::cmp_greater(2 * reading.count, 3 * std::int64_t{tiles});
  Size size{has_goal ? (rows + 1) / 2 : rows, reading.commonest_length()};
  const bool is_one_line = is_whole_grid(reading.rows.front().length(), tiles);
  constexpr int longest_column = 8;  // a longer one is more likely a square with a mistake
  if (is_one_line ||
      (size.width == 1 && (is_square(size.height) || size.height > longest_column))) {
    const int side = side_of_square(is_one_line ? reading.rows.front().length() : size.height);
    size = {side, side};
  }
  reading.size = {std::min(size.height, longest_side), std::min(size.width, longest_side)};
  return reading;
}

// A first line of one or two numbers is the size, unless reading it as a row gives fewer mistakes.
NumberReading likelier_reading(Rows lines) {
  NumberReading bare = reading_without_header(lines);
  if (lines.size() < 2) return bare;
  const int side = number_in(lines.front().text()).value_or(0);
  const Size size = size_in(lines.front().text()).value_or(Size{side, side});
  if (why_no_tray(size, "") || bare.rows.empty()) return bare;
  NumberReading reading(lines.subspan(1));
  reading.header = lines.front();
  reading.size = reading.commonest_length() == size.height && size.width > 1 && size.height > 1
                     ? transposed(size)
                     : size;
  const bool could_be_row = bare.rows.front().length() == bare.commonest_length();
  return could_be_row && bare.mistakes() < reading.mistakes() ? bare : reading;
}

// In a number puzzle, nearly all cells of the first grid are different numbers.
bool is_plausible(const NumberReading& reading) {
  if (reading.size.area() >= 2 && reading.mistakes() == 0) return true;
  constexpr std::size_t numbers_of_block = 4;
  if (reading.count <= numbers_of_block && reading.rows.size() == 1) return false;

  // The text has mistakes, so each of these tests allows a margin.
  constexpr int fewest_tiles = 3;
  const int tiles = reading.distinct();
  std::size_t others = 0;
  for (const NumberRow& row : reading.rows)
    others += std::count(row.numbers.begin(), row.numbers.end(), no_number);
  const bool begins_with_distinct_tiles =
      4 * reading.distinct(tiles, 2 * reading.count) > 3 * tiles - 2;
  const bool has_at_most_two_grids = std::cmp_less_equal(2 * reading.count, 5 * tiles);
  return tiles >= fewest_tiles && begins_with_distinct_tiles && has_at_most_two_grids &&
         4 * others <= reading.count;
}

// From numbers to grids

class NumberGridFinder {
 public:
  explicit NumberGridFinder(const NumberReading& reading)
      : reading_(reading), size_(reading.size), rest_(reading.rows) {}

  NumberLayout find() && {
    layout_.is_plausible = is_plausible(reading_) && !rest_.empty();
    if (!layout_.is_plausible) return std::move(layout_);
    layout_.header = reading_.header;
    check_header();
    layout_.may_be_transposed = reading_.header && rest_.front().length() != size_.width;
    layout_.start = take_grid();
    if (!rest_.empty() && !layout_.fault) layout_.goal = take_grid();
    if (!rest_.empty())
      fail(rest_.front().row, "comes after both grids; a list of puzzles needs -batch");
    return std::move(layout_);
  }

 private:
  // Only the first fault is kept.
  void fail(const Row& row, const std::string& cause) {
    if (!layout_.fault)
      layout_.fault = row.error("in this number puzzle, " + row.quoted() + ' ' + cause);
  }

  // Some courses put the number of tiles, or the blank's place in the goal, above the grid.
  void check_header() {
    const int width = reading_.commonest_length();
    const auto is_row = [&](const NumberRow& row) { return row.length() == width; };
    const auto rows = std::count_if(rest_.begin(), rest_.end(), is_row);
    if (!reading_.header || reading_.mistakes() == 0 || width == size_.width || width == 1 ||
        rows != width)
      return;
    fail(*reading_.header, "is not the size of the " + width_by_height({width, width}) +
                               " grid below it; remove the lines above the grid, and give -goal if "
                               "the blank is not to be last");
  }

  NumberGrid take_grid() {
    const int cells = size_.area();
    const int length = is_whole_grid(rest_.front().length(), cells) ? cells
                       : reading_.commonest_length() == 1           ? 1
                                                                    : size_.width;
    const NumberRows rows = rest_.first(std::min<std::size_t>(cells / length, rest_.size()));
    const bool is_start = rows.data() == reading_.rows.data();
    rest_ = rest_.subspan(rows.size());

    const auto fail_here = [&](const NumberRow& row, const std::string& cause) {
      if (!layout_.fault) fail(row.row, cause + (is_start ? missing_from(rows) : ""));
    };
    for (const NumberRow& row : rows) {
      if (!row.invalid.empty()) {
        fail(row.row, "holds " + quote(row.invalid) +
                          ", which is no tile; write 0 or _ for the blank, # before a comment, and "
                          "rules last");
      }
      if (row.length() != length)
        fail_here(row, "has " + counted(row.length(), "number") + " instead of " +
                           std::to_string(length) + size_hint());
    }
    if (std::ssize(rows) < cells / length)
      fail_here(rows.back(), "ends a grid after " + counted(std::ssize(rows), "row") + " of " +
                                 std::to_string(cells / length) + size_hint());
    if (layout_.fault) return {};

    NumberGrid grid{Grid<int>(size_)};
    std::vector<bool> seen(cells);
    for_each_cell(size_, [&](Cell cell) {
      const int index = cell.row * size_.width + cell.column;
      const NumberRow& row = rows[index / length];
      const int typed = row.numbers[index % length];
      if (cell.column == 0) grid.rows.push_back(row.row);
      if (typed > cells)
        return fail_here(row, "holds " + std::to_string(typed) + ", but the tiles end at " +
                                  std::to_string(cells - 1));
      const int number = grid.tiles[cell] = typed % cells;
      if (seen[number] && (typed > 0 || is_start))
        fail_here(row, "repeats " + name_of_tile(number));
      seen[number] = true;
    });
    return grid;
  }

  std::string size_hint() const {
    return " for a tray of " + width_by_height(size_) +
           (reading_.header ? "" : " (any other size needs 'width height' above it)");
  }

  static std::string name_of_tile(int number) {
    return number == 0 ? "the blank" : std::to_string(number);
  }

  // Returns the end of a message, such as "; 7 is missing", or "" if no tile is missing.
  std::string missing_from(NumberRows rows) const {
    std::vector<bool> seen(size_.area());
    for (const NumberRow& row : rows) {
      for (const int number : row.numbers) {
        if (number != no_number && number <= size_.area()) seen[number % size_.area()] = true;
      }
    }
    const auto first = std::find(seen.begin(), seen.end(), false);
    if (first == seen.end()) return "";
    const auto others = std::count(first, seen.end(), false) - 1;
    return "; " + name_of_tile(static_cast<int>(first - seen.begin())) +
           (others == 0 ? " is missing" : " and " + std::to_string(others) + " more are missing");
  }

  const NumberReading& reading_;
  Size size_;
  NumberRows rest_;
  NumberLayout layout_;
};

}  // namespace

NumberLayout number_layout_of(Rows rows) {
  std::vector<Row> bare;
  for (const Row& row : rows) {
    if (Row data = without_comment(row); !data.text().empty()) bare.push_back(data);
  }
  const std::optional<InputError> disorder = remove_captions(bare);
  const Rows lines = below_title(bare);
  // A square's side may stand on the same line.
  if (std::string_view text = lines.size() == 1 ? lines[0].text() : "";
      !text.empty() && number_in(take_field(text)) == side_of_square(std::max(lines[0].words(), 0)))
    bare.back() = without_index(bare.back());

  NumberLayout layout = NumberGridFinder(likelier_reading(lines)).find();
  if (disorder) layout.fault = disorder;
  for (const Row& row : rows) {
    if (row.text().find('#') != std::string_view::npos && !is_true_of_any(row.text(), is_letter) &&
        row.has_width(layout.start.tiles.size().width))
      layout.comment_like_row = row;
  }
  return layout;
}

Row without_index(const Row& row) {
  Row bare = without_comment(row);
  std::string_view rest = bare.text();
  std::string_view index = take_field(rest);
  if (index.size() > 1 && std::string_view(".:)").find(index.back()) != std::string_view::npos)
    index.remove_suffix(1);
  Row after = bare.with_text(rest);
  const NumberReading reading(Rows(&after, 1));
  return count_in(index) && is_square(reading.count) && reading.count > 4 ? after : bare;
}

Resemblance resemblance_to_square(const Row& row) {
  constexpr std::size_t fewest_if_mistyped = 8;
  const Row bare = without_index(row);
  const NumberReading reading = reading_without_header({&bare, 1});
  const auto is_valid = [](const NumberRow& part) { return part.invalid.empty(); };
  if (reading.count >= 4 && reading.mistakes() == 0 && is_true_of_all(reading.rows, is_valid))
    return Resemblance::Whole;
  const bool is_near = reading.count >= fewest_if_mistyped &&
                       is_whole_grid(reading.distinct(reading.count, reading.count + 2),
                                     static_cast<std::int64_t>(reading.count));
  return is_near ? Resemblance::Mistyped : Resemblance::None;
}

}  // namespace sliding_block
