// The top of a puzzle file, which both formats share: perhaps a title, then the tray's two sides.
#pragma once

#include <optional>
#include <string>

#include "input/line_reader.h"
#include "input/read_puzzle.h"

namespace sliding_block {

struct Title {
  std::string quoted;  // its first line
  LineNumber line{};
};

struct Opening {
  std::optional<Title> title;
  std::optional<Line> line;  // the first after the title
};

Opening skip_title(LineReader& lines);

struct Header {
  Size size;  // within the limits
  LineNumber line{};
};

// Throws InputError.
Header read_header(LineReader& lines, Format format);

// The header of this format for a tray of this size, in quotes.
std::string header_for(Size size, Format format);

constexpr Size transposed(Size size) { return {size.width, size.height}; }

}  // namespace sliding_block
