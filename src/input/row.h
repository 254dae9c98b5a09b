// A line of a file, split into cells. Every form but the block format is read from these rows.
#pragma once

#include <deque>

#include "input/fields.h"
#include "input/line_reader.h"

namespace sliding_block {

// What stands between the two halves of a row. It shows whether the row could be a row of the start
// beside a row of the goal.
enum class MiddleGap : std::uint8_t {
  None,          // nothing
  Ordinary,      // a gap that is no wider than some other gap in the row
  Widest,        // a gap that is wider than all others in the row
  Divider,       // a bar or an arrow, which is allowed only between start and goal
  StrayDivider,  // one that stands anywhere else
};

// A row's cells are either its characters or its words, whichever number equals the tray's width.
// So "aab" has three cells, and "red red 12" has either eight or three. Any line makes a row; which
// characters a cell may have is for each form to say.
class Row {
 public:
  // The file's name and the line's text must outlive the row.
  Row(std::string_view file, const Line& line);

  // The same line, cut down to this part of its text.
  Row with_text(std::string_view part) const;

  const Line& line() const { return line_; }
  std::string_view text() const { return text_; }
  bool has(std::string_view symbols) const {
    return text_.find_first_of(symbols) != std::string::npos;
  }
  bool has_gaps() const { return is_true_of_any(text_, is_separator); }
  std::string quoted() const { return quote(line_.text); }

  // The number of cells when read as characters, and when read as words, or -1 if it cannot be.
  int characters() const { return characters_; }
  int words() const { return words_; }
  bool has_width(int width) const { return width == characters() || width == words(); }

  int width_nearest(int width) const;

  // These require `has_width(width)`.
  std::vector<std::string_view> cells(int width) const;
  Row part(int width, int first_cell, int count) const;
  MiddleGap middle(int width) const;

  // Where a part of its text stands in the line, counted from 0.
  int column_of(std::string_view part) const {
    return line_.indent + static_cast<int>(part.data() - line_.text.data());
  }

  std::string located(const std::string& note) const;
  InputError error(const std::string& cause) const { return {file_, line_.number, cause, reach}; }

  // A Document sets these.
  Reach reach{};                     // the number of rows above it
  std::optional<Line> caption_line;  // that stood directly above it
  bool begins_file = false;          // the second of two

 private:
  void set_text(std::string_view text);

  std::string_view file_;
  Line line_;
  std::string_view text_;
  int characters_ = 0;
  int words_ = 0;
};

using Rows = std::span<const Row>;

inline bool has_any(Rows rows, std::string_view symbols) {
  return is_true_of_any(rows, [&](const Row& row) { return row.has(symbols); });
}

// Returns the width that most rows have. A row can be read as characters or as words, and it votes
// for both widths; a row of one word votes only for its characters. A tie goes to the smaller
// width, which is the reading as words.
int likeliest_width(Rows rows);

// Keeps the lines that have been read from a file, so that they can be looked at as a whole.
class Sheet {
 public:
  // This is more than twice what the largest grids need, to leave room for a title, comments and
  // rules. Reading stops there, so that it also ends on an endless input.
  static constexpr std::size_t most_lines = 5000;

  explicit Sheet(LineReader& reader) : reader_(reader), name_(reader.name()) {}
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  // Returns false at the end of the file, or once there are more than `most_lines`.
  bool read_line();
  void read_all() {
    while (read_line()) {
    }
  }

  const std::string& name() const { return name_; }
  Rows rows() const { return rows_; }

  // Makes the reader return the lines again, from this one on.
  void put_back(std::size_t first = 0) { reader_.put_back(std::span(lines_).subspan(first)); }

 private:
  LineReader& reader_;
  std::string name_;
  std::deque<std::string> texts_;
  std::vector<Line> lines_;
  std::vector<Row> rows_;
};

}  // namespace sliding_block
