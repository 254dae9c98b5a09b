// A tray drawn in characters. Lines run between the cells, wherever two neighbours differ:
//
//     +-------+---+
//     |   a   |###|
//     +---+---+---+
//     | b | .   . |
//     +---+-------+
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "output/cast.h"
#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

struct Glyph {
  char character = ' ';
  std::optional<Tint> tint{};  // within a piece
};

using Sketch = Grid<Glyph>;

enum class Scale : std::uint8_t {
  Large,
  Normal,
  Dense,  // a line for each row, with the name in every cell and no outlines
};

// In characters.
Size sketch_size(const Cast& cast, Scale scale);

Sketch sketch(const Cast& cast, std::span<const Figure> figures, Scale scale);

// Start and goal under the report's title, side by side if they fit in 80 columns.
void write_sketches(Writer& out, const Report& report);

}  // namespace sliding_block::output
