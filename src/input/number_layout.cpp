// Finds the title, the size and the rows of a number puzzle. numbers.cpp makes a puzzle of them.
#include <cmath>
#include <map>

#include "input/numbers.h"
#include "input/title.h"

namespace sliding_block {
namespace {

constexpr int no_number = -1;
constexpr int most_tiles = longest_side * longest_side;

// Returns the tile that a field stands for: 0 for a blank, and `no_number` if it is not a tile.
int number_on(std::string_view field) {
  constexpr std::size_t longest_number = 7;
  if (const std::optional<int> number = count_in(field))
    return *number <= most_tiles ? *number : no_number;
  const bool is_blank = terrain_in(field) == Terrain::Floor || is_among(field, {"x", "X", "-1"}) ||
                        field.find_first_not_of('-') == std::string_view::npos;
  return is_blank && field.size() <= longest_number ? 0 : no_number;
}

int side_of_square(int cells) {
  return static_cast<int>(std::lround(std::sqrt(std::max(cells, 0))));
}
bool is_square(int cells) {
  return cells > 1 && side_of_square(cells) * side_of_square(cells) == cells;
}

// A line is meant to hold a whole grid if it has more than three quarters of its cells.
bool is_most_of(std::int64_t numbers, std::int64_t cells) { return 4 * numbers > 3 * cells; }

Row without_comment(const Row& row) {
  const std::size_t comment = row.text().find('#');
  if (comment == std::string_view::npos) return row;
  Row bare = row.with_text(row.text().substr(0, comment));
  if (caption_in(row.text().substr(comment)) != Caption::None)
    bare.caption_line = Line{row.text().substr(comment)};
  return bare;
}

// A grid may be written without gaps only if each tile is one digit, so it has at most ten cells
// and five rows. The file is read that way only if none of its lines has a separator.
bool is_unspaced(Rows rows) {
  const auto is_short_word = [](const Row& row) {
    return row.text().size() <= 14 && !row.has_gaps();
  };
  const auto is_one_cell = [](const Row& row) {
    return row.text().size() == 1 || row.text() == "-1";
  };
  return !rows.empty() && rows.size() <= 11 && rows.back().text().size() > 1 &&
         is_true_of_all(rows, is_short_word) && !is_true_of_all(rows, is_one_cell);
}

// A row of tiles ends at a bracket, at a slash, and at the end of a line. The exception is JSON as
// programs indent it, where a bracket stands alone and each number has a line of its own.
std::vector<NumberRow> number_rows_in(Rows lines) {
  const bool has_no_gaps = is_unspaced(lines);
  std::vector<NumberRow> rows;
  const auto append = [&](std::string_view text, NumberRow& row) {
    for (std::string_view field;
         row.length() <= most_tiles && !(field = take_field(text)).empty();) {
      const std::size_t length = has_no_gaps ? 1 : field.size();
      for (std::size_t at = 0; at < field.size(); at += length) {
        row.numbers.push_back(number_on(field.substr(at, length)));
        if (row.numbers.back() == no_number && row.invalid.empty()) row.invalid = field;
      }
    }
  };
  bool is_indented_json = false;
  bool has_ended = true;
  std::optional<Line> caption;  // above a bracket that stands alone
  for (const Row& line : lines) {
    is_indented_json = is_indented_json || line.text() == "[";
    if (line.caption_line) caption = line.caption_line;
    for (std::string_view text = line.text(); !text.empty() && rows.size() <= Sheet::most_lines;) {
      const std::size_t end = std::min(text.find_first_of("[](){}/"), text.size());
      if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) {
        if (has_ended)
          rows.emplace_back(NumberRow{line}).row.caption_line =
              std::exchange(caption, std::nullopt);
        append(part, rows.back());
      }
      has_ended = end < text.size() || !is_indented_json || line.words() != 1;
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }
  return rows;
}

// A line without a digit is no title if it opens a list, or is the blank above single numbers.
std::size_t title_above_numbers(Rows lines) {
  std::size_t title = title_length(lines);
  const Rows below = lines.subspan(title);
  if (title > 0 && number_on(lines[title - 1].text()) == 0 && is_square(std::ssize(below) + 1) &&
      !is_unspaced(below) && is_true_of_all(below, [](const Row& row) { return row.words() == 1; }))
    --title;
  const auto opens_list = [](const Row& row) { return row.text() == "["; };
  return std::find_if(lines.begin(), lines.begin() + title, opens_list) - lines.begin();
}

// With a goal grid each tile occurs twice, and without one once; the test is halfway between. A
// grid on one line is square, and so is a column that is too long to be meant as one.
Size suggested_size(const Numbers& numbers) {
  constexpr int longest_column = 8;
  const int lines = static_cast<int>(numbers.rows.size());
  const int height = lines > 1 && 2 * numbers.count > 3 * numbers.tiles ? (lines + 1) / 2 : lines;
  const bool is_one_line = lines > 0 && is_most_of(numbers.rows[0].length(), numbers.tiles);
  if (!is_one_line && (numbers.width > 1 || (!is_square(height) && height <= longest_column)))
    return {std::min(height, longest_side), std::min(numbers.width, longest_side)};
  const int side =
      std::min(side_of_square(is_one_line ? numbers.rows[0].length() : height), longest_side);
  return {side, side};
}

}  // namespace

Numbers::Numbers(Rows lines, std::optional<Size> given) : rows(number_rows_in(lines)) {
  std::map<int, int> votes;
  for (const NumberRow& row : rows) {
    count += row.length();
    if (++votes[row.length()] > votes[width]) width = row.length();
  }
  tiles = distinct(count, 2 * count);
  size = given ? *given : suggested_size(*this);
  if (given && width == size.height && std::min(width, size.width) > 1) size = transposed(size);
  const int cells = size.area();
  mistakes = cells - distinct(cells, cells) +
             std::min(std::abs(count - cells), std::abs(count - 2 * cells));
}

// Counts the distinct numbers below `limit` among the first so many. The limit itself counts as 0,
// since a grid of n cells may have n for its blank.
int Numbers::distinct(int first, int limit) const {
  std::vector<bool> seen(limit);
  for (const NumberRow& row : rows) {
    for (const int number : row.numbers) {
      if (first-- > 0 && number != no_number && number <= limit) seen[number % limit] = true;
    }
  }
  return static_cast<int>(std::count(seen.begin(), seen.end(), true));
}

// Nearly all cells of the first grid must be different numbers, and each test allows a margin. Four
// numbers on one line are more likely a block.
bool Numbers::is_plausible() const {
  int others = 0;
  for (const NumberRow& row : rows)
    others += std::count(row.numbers.begin(), row.numbers.end(), no_number);
  return is_whole() || ((count > 4 || rows.size() > 1) && tiles >= 3 &&
                        4 * distinct(tiles, 2 * count) > 3 * tiles - 2 && 2 * count <= 5 * tiles &&
                        4 * others <= count);
}

// A first line of one or two numbers is the size, unless reading it as a row gives fewer mistakes.
// The side of a square may also stand on the square's own line.
Numbers numbers_of(Rows document) {
  std::vector<Row> bare;
  std::optional<Line> caption;  // above a comment
  for (const Row& row : document) {
    Row data = without_comment(row);
    if (!data.caption_line) data.caption_line = std::exchange(caption, std::nullopt);
    if (data.text().empty()) caption = data.caption_line;
    if (!data.text().empty()) bare.push_back(data);
  }
  const Rows lines = Rows(bare).subspan(title_above_numbers(bare));
  if (std::string_view text = lines.size() == 1 ? lines[0].text() : "";
      !text.empty() && number_in(take_field(text)) == side_of_square(lines[0].words()))
    bare.back() = without_index(bare.back());

  Numbers numbers(lines);
  const int side = lines.size() > 1 ? number_in(lines[0].text()).value_or(0) : 0;
  const Size given =
      lines.size() > 1 ? size_in(lines[0].text()).value_or(Size{side, side}) : Size{};
  if (is_tray(given) && !numbers.rows.empty()) {
    Numbers below(lines.subspan(1), given);
    below.header = lines[0];
    if (numbers.rows[0].length() != numbers.width || below.mistakes <= numbers.mistakes)
      numbers = std::move(below);
  }
  numbers.title.assign(bare.begin(), bare.end() - std::ssize(lines));
  return numbers;
}

Row without_index(const Row& row) {
  Row bare = without_comment(row);
  std::string_view rest = bare.text();
  std::string_view index = take_field(rest);
  if (index.size() > 1 && std::string_view(".:)").find(index.back()) != std::string_view::npos)
    index.remove_suffix(1);
  Row after = bare.with_text(rest);
  const int count = Numbers({&after, 1}).count;
  return count_in(index) && is_square(count) && count > 4 ? after : bare;
}

Resemblance resemblance_to_square(const Row& row) {
  constexpr int fewest_if_mistyped = 8;
  const Row bare = without_index(row);
  const Numbers numbers({&bare, 1});
  const auto is_valid = [](const NumberRow& part) { return part.invalid.empty(); };
  if (numbers.count >= 4 && numbers.mistakes == 0 && is_true_of_all(numbers.rows, is_valid))
    return Resemblance::Whole;
  return numbers.count >= fewest_if_mistyped &&
                 is_most_of(numbers.distinct(numbers.count, numbers.count + 2), numbers.count)
             ? Resemblance::Mistyped
             : Resemblance::None;
}

}  // namespace sliding_block
