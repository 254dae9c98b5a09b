// A tray in SVG, for the picture, the storyboard and the page alike. The board and each shape are
// defined once, and every drawing of the tray refers to them. Colours come from page/tray.css.
#pragma once

#include <span>
#include <string_view>

#include "output/cast.h"
#include "output/writer.h"
#include "puzzle/move.h"

namespace sliding_block::output {

// Text as character data or an attribute's value, in SVG or HTML. It must be printable.
struct Escaped {
  std::string_view text;
};

Writer& operator<<(Writer& out, Escaped escaped);

// A part of the tray, in cells.
struct Window {
  Cell corner;
  Size size;
};

inline Window whole_tray(const Cast& cast) { return {{}, cast.puzzle.size()}; }
bool shows(const Window& window, const Cast& cast, const Figure& figure);

// More figures than this, drawn very small, blur into patterns that mean nothing.
inline constexpr std::size_t most_tiny_figures = 400;

// The size of a drawing of so many cells, in units of which a cell has `cell_units`.
inline constexpr int cell_units = 40;
Size drawing_size(Size cells);

class TraySvg {
 public:
  TraySvg(Writer& out, const Cast& cast) : out_(out), cast_(cast) {}

  // Once in each document.
  void write_definitions();

  // The attribute that makes an <svg> show this window.
  void write_view_box(const Window& window);

  // The layers of a drawing, from the bottom up.
  void write_board();
  void write_figures(std::span<const Figure> figures, const Window& window);
  void write_move(const Figure& piece, const PlayedMove& played);

  // In place of figures too small to tell apart: one area for each tint, without names.
  void write_masses(std::span<const Figure> figures);

 private:
  void write_board_definition();
  void write_goal_marks();
  void write_figure(const Figure& figure);
  void write_arrow(const Rectangle& plate, const PlayedMove& played);

  Writer& out_;
  const Cast& cast_;
};

}  // namespace sliding_block::output
