#include "output/outline.h"

namespace sliding_block::output {
namespace {

bool is_covered(const Grid<bool>& covered, Cell cell) {
  return covered.size().contains(cell) && covered[cell];
}

// Whether the line that leaves this point has a covered cell on its right and none on its left.
bool is_edge(const Grid<bool>& covered, Cell point, Direction direction) {
  constexpr std::array<Offset, 4> to_the_right{{{-1, 0}, {-1, -1}, {0, 0}, {0, -1}}};
  const Cell right = point + to_the_right[index_of(direction)];
  return is_covered(covered, right) && !is_covered(covered, right + opposite(right_of(direction)));
}

// Follows the loop that runs along the top of `first`, and notes each top that it passes.
Loop trace(const Grid<bool>& covered, Cell first, Grid<bool>& traced) {
  Loop loop;
  Cell point = first;
  Direction heading = Direction::Right;
  do {
    if (heading == Direction::Right) traced[point] = true;
    point = point + heading;
    Direction next = right_of(heading);
    while (!is_edge(covered, point, next)) next = opposite(right_of(next));
    if (next != heading) loop.push_back({point, heading, next});
    heading = next;
  } while (point != first || heading != Direction::Right);
  return loop;
}

Loop loop_round(Size size) {
  return {{{0, size.width}, Direction::Right, Direction::Down},
          {{size.height, size.width}, Direction::Down, Direction::Left},
          {{size.height, 0}, Direction::Left, Direction::Up},
          {{0, 0}, Direction::Up, Direction::Right}};
}

}  // namespace

std::vector<Loop> outline_of(const Grid<bool>& covered) {
  std::vector<Loop> loops;
  Grid<bool> traced(covered.size());
  for_each_cell(covered.size(), [&](Cell cell) {
    if (!traced[cell] && is_edge(covered, cell, Direction::Right)) {
      loops.push_back(trace(covered, cell, traced));
    }
  });
  return loops;
}

std::vector<Loop> outline_of(const Shape& shape) {
  const Rectangle bounds = shape.bounds();
  if (shape.is_rectangle()) return {loop_round(bounds.size)};

  std::vector<Loop> loops = outline_of(silhouette_of(shape));
  for (Loop& loop : loops) {
    for (Corner& corner : loop) corner.point = corner.point + bounds.corner;
  }
  return loops;
}

Grid<bool> silhouette_of(const Shape& shape) {
  const Rectangle bounds = shape.bounds();
  Grid<bool> covered(bounds.size);
  shape.for_each_cell_at(Cell{} + bounds.corner * -1, [&](Cell cell) { covered[cell] = true; });
  return covered;
}

}  // namespace sliding_block::output
