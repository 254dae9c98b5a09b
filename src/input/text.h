// A one-file puzzle is held whole, because which format it is in shows only from all of its lines.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/line_reader.h"

namespace sliding_block {

struct Text {
  std::string_view name;
  std::span<const Line> lines;
  bool is_cut_short = false;  // the file goes on, further than any such puzzle could

  [[noreturn]] void refuse(const Line& line, const std::string& cause) const {
    throw InputError(name, line.number, cause);
  }
};

class HeldLines {
 public:
  // Over twice what the largest grids need, to leave room for a title, comments and rules.
  static constexpr std::size_t most_lines = 5000;

  // Stops at one line more than that, so that an endless input ends.
  explicit HeldLines(LineReader& reader) : name_(reader.name()) {
    while (lines_.size() <= most_lines) {
      std::optional<Line> line = reader.next();
      if (!line) break;
      line->text = texts_.emplace_back(line->text);
      lines_.push_back(*line);
    }
  }
  HeldLines(const HeldLines&) = delete;
  HeldLines& operator=(const HeldLines&) = delete;

  Text text() const { return {name_, lines_, lines_.size() > most_lines}; }

 private:
  std::string name_;
  std::deque<std::string> texts_;
  std::vector<Line> lines_;
};

}  // namespace sliding_block
