// Draws a tray and its pieces in SVG, for the pictures and for the HTML pages. The board and each
// shape are defined once in a document, and every drawing of the tray refers to those definitions.
// The colours come from page/tray.css.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/geometry.h"
#include "core/position.h"
#include "core/shape.h"
#include "output/scene.h"
#include "output/writer.h"

namespace sliding_block::output {

// Outlines

// The outline of a set of cells has one closed loop around each connected component, and one around
// each hole. A loop is a list of the corners at which it turns, and it runs with the cells on its
// right.
struct Corner {
  Cell point;  // the top left corner of this cell
  Direction arrival{};
  Direction departure{};
};

using Loop = std::vector<Corner>;

constexpr Direction right_of(Direction direction) {
  constexpr std::array turned{Direction::Right, Direction::Up, Direction::Down, Direction::Left};
  return turned[index_of(direction)];
}

// Cells that touch only at a corner are not connected.
std::vector<Loop> outline_of(const Grid<bool>& covered);

// The outline of a shape whose anchor is at (0, 0).
std::vector<Loop> outline_of(const Shape& shape);

// Drawing

// Text that is to be written as the content of an element or the value of an attribute, in SVG or
// HTML. It must already have been passed through `printable`.
struct Escaped {
  std::string_view text;
};

Writer& operator<<(Writer& out, Escaped escaped);

// A part of the tray, in cells.
struct Window {
  Cell corner;
  Size size;
};

inline Window whole_tray(const Scene& scene) { return {{}, scene.puzzle.size()}; }
// Whether any part of the sprite may be visible in the window.
bool shows(const Window& window, const Scene& scene, const Sprite& sprite);

// If there are more sprites than this and they are drawn very small, they cannot be told apart, so
// `write_merged_sprites` is used.
inline constexpr std::size_t most_tiny_sprites = 400;

// The side of a cell, in the units of the SVG coordinates.
inline constexpr int cell_units = 40;

// The size of a drawing of so many cells, including its rim, in those units.
Size drawing_size(Size cells);

// How large to draw a tray, in pixels. Its longer side gets the preferred length if the cells
// allow.
struct Zoom {
  int preferred_side = 0;
  int smallest_cell = 0;
  int largest_cell = 0;
};

Size pixels_for(Size cells, Zoom zoom);

class TraySvg {
 public:
  // Each further scene of a document needs a suffix of its own, for the names of its definitions.
  TraySvg(Writer& out, const Scene& scene, std::string suffix = {})
      : out_(out), scene_(scene), suffix_(std::move(suffix)) {}

  // The first must be called once in each document, and the second once for each further scene.
  void write_definitions();
  void write_shapes_and_board();

  // Writes the attribute that makes an <svg> element show this window.
  void write_view_box(const Window& window);

  // The layers of a drawing, from the bottom up.
  void write_board();
  void write_shading(std::span<const Sprite> places);  // the cells that any of them covers
  void write_sprites(std::span<const Sprite> sprites, const Window& window);
  void write_outline(const Sprite& piece);  // for a tile that another has pushed
  void write_move(const Sprite& piece, const PlayedMove& played);

  // Replaces `write_sprites` when the sprites are too small to tell apart. It draws one area for
  // each colour, without names.
  void write_merged_sprites(std::span<const Sprite> sprites);

 private:
  void write_board_definition();
  void write_gates();
  void write_exit();
  void write_goal_marks();
  void write_axis(const Rectangle& label_box, Mobility mobility);
  void write_sprite(const Sprite& sprite);
  void write_arrow(const Rectangle& label_box, const PlayedMove& played);

  Writer& out_;
  const Scene& scene_;
  std::string suffix_;
};

}  // namespace sliding_block::output
