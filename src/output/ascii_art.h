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

#include "output/report.h"
#include "output/scene.h"
#include "output/writer.h"

namespace sliding_block::output {

struct Glyph {
  char character = ' ';
  std::optional<Colour> colour{};  // within a piece
};

using AsciiArt = Grid<Glyph>;

enum class Scale : std::uint8_t {
  Large,
  Normal,
  Dense,  // a line for each row, with the name in every cell and no outlines
};

// In characters.
Size ascii_art_size(const Scene& scene, Scale scale);

AsciiArt ascii_art(const Scene& scene, std::span<const Sprite> sprites, Scale scale);

// Start and goal under the report's title, side by side if they fit in 80 columns.
void write_ascii_art(Writer& out, const Report& report);

}  // namespace sliding_block::output
