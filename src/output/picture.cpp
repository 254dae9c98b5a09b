#include "output/picture.h"

#include <algorithm>

#include "output/svg_document.h"

namespace sliding_block::output {
namespace {

constexpr int narrowest_document = 480;
constexpr int widest_beside = 600;  // wider trays stand one above the other
constexpr int tray_gap = 32;

// Large trays get smaller cells, but stay large enough for a zoom to make their names legible.
Size tray_pixels(Size cells) {
  const int cell_pixels = std::clamp(1200 / std::max(cells.height, cells.width), 8, 56);
  const Size units = drawing_size(cells);
  return {units.height * cell_pixels / cell_units, units.width * cell_pixels / cell_units};
}

}  // namespace

void write_picture(Writer& out, const Report& report) {
  const Size tray = tray_pixels(report.puzzle.size());
  const Box start{SvgDocument::margin, SvgDocument::heading_height,
                  std::max(tray.width, 2 * tray_gap), SvgDocument::label_height + tray.height};
  Box goal = start;
  if (report.has_goal && tray.width <= widest_beside) {
    goal.x += start.width + tray_gap;
  } else if (report.has_goal) {
    goal.y += start.height + tray_gap / 2;
  }

  const Scene scene(report.puzzle);
  SvgDocument document(out, heading_of(report), scene,
                       {goal.y + goal.height + SvgDocument::margin,
                        std::max(narrowest_document, goal.x + goal.width + SvgDocument::margin)});
  document.write_start(start);
  if (report.has_goal) document.write_goal(goal);
  document.finish();
}

}  // namespace sliding_block::output
