#include "output/picture.h"

#include <algorithm>

#include "output/sheet.h"

namespace sliding_block::output {
namespace {

constexpr int narrowest_sheet = 480;
constexpr int widest_beside = 600;  // wider trays stand one above the other
constexpr int gap = 32;

// Large trays get smaller cells, but stay large enough for a zoom to make their names legible.
Size tray_pixels(Size cells) {
  const int cell_pixels = std::clamp(1200 / std::max(cells.height, cells.width), 8, 56);
  const Size units = drawing_size(cells);
  return {units.height * cell_pixels / cell_units, units.width * cell_pixels / cell_units};
}

}  // namespace

void write_picture(Writer& out, const Report& report) {
  const Size tray = tray_pixels(report.puzzle.size());
  const Box start{Sheet::margin, Sheet::heading_height, std::max(tray.width, 2 * gap),
                  Sheet::label_height + tray.height};
  Box goal = start;
  if (tray.width <= widest_beside) {
    goal.x += start.width + gap;
  } else {
    goal.y += start.height + gap / 2;
  }

  const Cast cast(report.puzzle);
  Sheet sheet(out, report, cast,
              {goal.y + goal.height + Sheet::margin,
               std::max(narrowest_sheet, goal.x + goal.width + Sheet::margin)});
  sheet.write_start(start);
  sheet.write_goal(goal);
  sheet.finish();
}

}  // namespace sliding_block::output
