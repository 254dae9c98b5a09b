#include "output/tray_svg.h"

#include <algorithm>
#include <map>

namespace sliding_block::output {

// Outlines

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

// Follows the loop that runs along the top of the cell `first`, turning right whenever it can. It
// marks in `traced` each cell whose top edge it passes, so that no loop is followed twice.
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

Loop loop_around(Size size) {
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
  if (shape.is_rectangle()) return {loop_around(bounds.size)};

  Grid<bool> covered(bounds.size);
  shape.for_each_cell_at(Cell{} - bounds.corner, [&](Cell cell) { covered[cell] = true; });
  std::vector<Loop> loops = outline_of(covered);
  for (Loop& loop : loops) {
    for (Corner& corner : loop) corner.point = corner.point + bounds.corner;
  }
  return loops;
}

// Drawing

namespace {

constexpr std::string_view tray_style =
#include "output/page/tray.css"
    ;

constexpr int rim_units = 8;

// The goal places are outlined on the board only if there are at most this many. More would clutter
// it, and the separate drawing of the goal shows them anyway.
constexpr std::size_t most_goal_marks = 6;

// The other places of goals with a choice appear only as outlines, so all four edges may have them.
constexpr std::size_t most_other_marks = all_directions.size() * longest_side;

// Among merged sprites, empty cells are drawn with extra emphasis if there are at most this many.
constexpr int most_lone_gaps = 16;

// How far inside its cells an outline runs, and how round its corners are.
struct Edge {
  int inset = 0;
  int radius = 0;
};

constexpr Edge piece_edge{2, 6};
constexpr Edge floor_edge{0, 5};

// A point in the drawing, in SVG units.
struct Point {
  int x = 0;
  int y = 0;

  Point moved(Direction direction, int units) const {
    const Offset offset = offset_of(direction) * units;
    return {x + offset.columns, y + offset.rows};
  }
};

Point point_of(Cell cell) { return {cell.column * cell_units, cell.row * cell_units}; }

Point middle_of(const Rectangle& label_box, Cell anchor) {
  const Point corner = point_of(anchor + label_box.corner);
  return {corner.x + label_box.size.width * cell_units / 2,
          corner.y + label_box.size.height * cell_units / 2};
}

Writer& operator<<(Writer& out, Point point) { return out << point.x << ' ' << point.y; }

Writer& operator<<(Writer& out, Colour colour) {
  return out << (colour.is_strong ? "strong s" : "pale p") << int{colour.hue};
}

template <class Test>
Grid<bool> cells_where(Size size, Test test) {
  Grid<bool> cells(size);
  for_each_cell(size, [&](Cell cell) { cells[cell] = test(cell); });
  return cells;
}

// Writes the loops as the data of an SVG path.
void write_path(Writer& out, const std::vector<Loop>& loops, Edge edge) {
  const auto [inset, radius] = edge;
  for (const Loop& loop : loops) {
    char command = 'M';
    for (const Corner& corner : loop) {
      const Point tip = point_of(corner.point)
                            .moved(right_of(corner.arrival), inset)
                            .moved(right_of(corner.departure), inset);
      out << command << tip.moved(corner.arrival, -radius);
      if (radius > 0) {
        const bool is_clockwise = corner.departure == right_of(corner.arrival);
        out << 'A' << radius << ' ' << radius << " 0 0 " << (is_clockwise ? "1 " : "0 ")
            << tip.moved(corner.departure, radius);
      }
      command = 'L';
    }
    out << 'Z';
  }
}

}  // namespace

Writer& operator<<(Writer& out, Escaped escaped) {
  for (const char character : escaped.text) {
    switch (character) {
      case '<': out << "&lt;"; break;
      case '>': out << "&gt;"; break;
      case '&': out << "&amp;"; break;
      case '"': out << "&quot;"; break;
      default: out << character;
    }
  }
  return out;
}

Size drawing_size(Size cells) {
  return {cells.height * cell_units + 2 * rim_units, cells.width * cell_units + 2 * rim_units};
}

Size pixels_for(Size cells, Zoom zoom) {
  const int cell = std::clamp(zoom.preferred_side / std::max(cells.height, cells.width),
                              zoom.smallest_cell, zoom.largest_cell);
  const Size units = drawing_size(cells);
  return {units.height * cell / cell_units, units.width * cell / cell_units};
}

// The cells just outside the window count too, because a strip of them as wide as the rim is
// visible.
bool shows(const Window& window, const Scene& scene, const Sprite& sprite) {
  const Rectangle& bounds = scene.shape_of(sprite).bounds;
  const Offset gap = sprite.anchor + bounds.corner - window.corner;
  return gap.rows >= -bounds.size.height && gap.rows <= window.size.height &&
         gap.columns >= -bounds.size.width && gap.columns <= window.size.width;
}

void TraySvg::write_definitions() {
  constexpr int largest_font_size = 18;
  constexpr int room_for_name = 45;  // the font's size times the name's length must not exceed this
  const int font_size =
      std::min(largest_font_size, room_for_name / static_cast<int>(scene_.longest_name));
  out_ << "<style>\n"
       << tray_style << ".piece text { font-size: " << font_size << "px; }\n</style>\n";
  write_shapes_and_board();
}

void TraySvg::write_shapes_and_board() {
  out_ << "<defs>\n";
  for (std::size_t i = 0; i < scene_.shapes.size(); ++i) {
    out_ << "<path id=\"shape" << i << suffix_ << "\" d=\"";
    write_path(out_, outline_of(*scene_.shapes[i].shape), piece_edge);
    out_ << "\"/>\n";
  }
  write_board_definition();
  out_ << "</defs>\n";
}

void TraySvg::write_board_definition() {
  const Size tray = scene_.puzzle.size();
  const Size outer = drawing_size(tray);
  const Point end = point_of({tray.height, tray.width});
  out_ << "<g id=\"board" << suffix_ << R"("><rect class="wall" rx="10" x=")" << -rim_units
       << "\" y=\"" << -rim_units << "\" width=\"" << outer.width << "\" height=\"" << outer.height
       << "\"/>\n";
  const Grid<bool> floor =
      cells_where(tray, [&](Cell cell) { return scene_.puzzle.is_floor(cell); });
  out_ << R"(<path class="floor" d=")";
  write_path(out_, outline_of(floor), floor_edge);
  out_ << "\"/>\n<path class=\"grid\" d=\"";
  for (int y = cell_units; y < end.y; y += cell_units) out_ << "M0 " << y << 'H' << end.x;
  for (int x = cell_units; x < end.x; x += cell_units) out_ << 'M' << x << " 0V" << end.y;
  out_ << "\"/>\n";
  if (scene_.puzzle.has_gates()) write_gates();
  write_exit();
  write_goal_marks();
  out_ << "</g>\n";
}

// Gates are hatched, and have no outline that would make them look like pieces.
void TraySvg::write_gates() {
  constexpr int pitch = cell_units / 4;
  const Grid<bool> gates =
      cells_where(scene_.puzzle.size(), [&](Cell cell) { return scene_.puzzle.is_gate(cell); });
  out_ << R"(<path class="gate" d=")";
  write_path(out_, outline_of(gates), {});
  out_ << "\"/>\n<path class=\"bars\" d=\"";
  for_each_cell(gates.size(), [&](Cell cell) {
    if (!gates[cell]) return;
    for (int below = pitch / 2; below < cell_units; below += pitch)
      out_ << 'M' << point_of(cell).moved(Direction::Down, below) << 'h' << cell_units;
  });
  out_ << "\"/>\n";
}

// If the only goal is for a car to drive up to the edge, as in Rush Hour, the rim has a gap there,
// with an arrowhead.
void TraySvg::write_exit() {
  const Puzzle& puzzle = scene_.puzzle;
  if (puzzle.goals.size() != 1 || scene_.goals.size() != 1) return;
  const Goal& goal = puzzle.goals.front();
  const Mobility mobility = goal.piece ? puzzle.piece(*goal.piece).mobility : goal.mobility;
  const Shape& shape = puzzle.shape(goal.shape);
  if (mobility.horizontal == mobility.vertical || !shape.is_straight()) return;
  for (const Direction way : all_directions) {
    shape.for_each_cell_at(scene_.goals.front().anchor, [&](Cell cell) {
      if (!mobility.may_go(way) || puzzle.size().contains(cell + way) ||
          is_vertical(way) != (shape.bounds().size.width == 1))
        return;
      const Point edge = middle_of({{}, {1, 1}}, cell).moved(way, cell_units / 2);
      const auto at = [&](int outward, int across) {
        return edge.moved(way, outward).moved(right_of(way), across);
      };
      constexpr int half = cell_units / 2 - piece_edge.radius;
      out_ << R"(<path class="exit" d="M)" << at(0, -half) << 'L' << at(rim_units, -half) << 'L'
           << at(rim_units, half) << 'L' << at(0, half) << "Z\"/>\n"
           << R"(<path class="way-out" d="M)" << at(1, -rim_units) << 'L' << at(rim_units, 0) << 'L'
           << at(1, rim_units) << "Z\"/>\n";
    });
  }
}

void TraySvg::write_view_box(const Window& window) {
  const Point corner = point_of(window.corner);
  const Size size = drawing_size(window.size);
  out_ << "viewBox=\"" << Point{corner.x - rim_units, corner.y - rim_units} << ' ' << size.width
       << ' ' << size.height << '"';
}

void TraySvg::write_board() { out_ << "<use href=\"#board" << suffix_ << "\"/>\n"; }

void TraySvg::write_shading(std::span<const Sprite> places) {
  if (places.empty()) return;
  Grid<bool> covered(scene_.puzzle.size());
  for (const Sprite& place : places)
    scene_.shape_of(place).shape->for_each_cell_at(place.anchor,
                                                   [&](Cell cell) { covered[cell] = true; });
  out_ << R"(<path fill-opacity="0.3" class="mass )" << places.front().colour << "\" d=\"";
  write_path(out_, outline_of(covered), floor_edge);
  out_ << "\"/>\n";
}

void TraySvg::write_sprites(std::span<const Sprite> sprites, const Window& window) {
  for (const Sprite& sprite : sprites) {
    if (shows(window, scene_, sprite)) write_sprite(sprite);
  }
}

// At this scale a single cell is too small to see. So whichever covers fewer cells, the sprites or
// the empty floor, gets a CSS class that draws it with a thick outline.
void TraySvg::write_merged_sprites(std::span<const Sprite> sprites) {
  const Size tray = scene_.puzzle.size();
  std::map<Colour, Grid<bool>> areas;
  Grid<bool> gaps = cells_where(tray, [&](Cell cell) { return scene_.puzzle.is_floor(cell); });
  int covered = 0;
  for (const Sprite& sprite : sprites) {
    Grid<bool>& area_of_colour = areas.try_emplace(sprite.colour, tray).first->second;
    scene_.shape_of(sprite).shape->for_each_cell_at(sprite.anchor, [&](Cell cell) {
      area_of_colour[cell] = true;
      gaps[cell] = false;
      ++covered;
    });
  }
  int vacant = 0;
  for_each_cell(tray, [&](Cell cell) { vacant += gaps[cell] ? 1 : 0; });

  const auto write_area = [&](const Grid<bool>& area) {
    write_path(out_ << "\" d=\"", outline_of(area), {});
    out_ << "\"/>\n";
  };
  for (const auto& [colour, area_of_colour] : areas) {
    out_ << "<path class=\"mass " << colour << (covered < vacant ? " lesser" : "");
    write_area(area_of_colour);
  }
  if (covered < vacant) return;
  out_ << "<path class=\"gaps" << (vacant <= most_lone_gaps ? " lone" : "");
  write_area(gaps);
}

// A rectangular piece is written as a <rect> and not as a reference to its shape, because browsers
// need seconds to draw thousands of <use> elements.
void TraySvg::write_sprite(const Sprite& sprite) {
  const LabelledShape& labelled = scene_.shape_of(sprite);
  out_ << "<g class=\"piece " << sprite.colour << "\" transform=\"translate("
       << point_of(sprite.anchor) << ")\">";
  if (labelled.shape->is_rectangle()) {
    const auto [inset, radius] = piece_edge;
    out_ << "<rect x=\"" << inset << "\" y=\"" << inset << "\" width=\""
         << labelled.bounds.size.width * cell_units - 2 * inset << "\" height=\""
         << labelled.bounds.size.height * cell_units - 2 * inset << "\" rx=\"" << radius << "\"/>";
  } else {
    out_ << "<use href=\"#shape" << index_of(sprite.shape) << suffix_ << "\"/>";
  }
  write_axis(labelled.label_boxes.front(), sprite.mobility);
  for (const Rectangle& label_box : labelled.label_boxes) {
    if (sprite.name.empty()) break;
    const Point middle = middle_of(label_box, {});
    out_ << "<text x=\"" << middle.x << "\" y=\"" << middle.y << R"(" dy=".35em">)" << sprite.name
         << "</text>";
  }
  out_ << "</g>\n";
}

// A piece that moves along only one axis gets an arrowhead at each end of that axis. A fixed piece
// gets a short bar on each of its four sides.
void TraySvg::write_axis(const Rectangle& label_box, Mobility mobility) {
  if (mobility.horizontal && mobility.vertical) return;
  constexpr int margin = 4;
  constexpr int head = 5;
  const bool is_fixed = !mobility.horizontal && !mobility.vertical;
  out_ << R"(<path class="axis" d=")";
  for (const Direction direction : all_directions) {
    if (!is_fixed && !mobility.may_go(direction)) continue;
    const int cells = is_vertical(direction) ? label_box.size.height : label_box.size.width;
    const Point tip = middle_of(label_box, {}).moved(direction, cells * cell_units / 2 - margin);
    const Point neck = tip.moved(direction, is_fixed ? -head / 2 : -head);
    const auto across = [&](Point point, int side) {
      return point.moved(right_of(direction), side * head);
    };
    out_ << 'M' << across(neck, 1) << 'L' << across(tip, is_fixed ? 1 : 0) << 'L'
         << across(tip, is_fixed ? -1 : 0) << 'L' << across(neck, -1) << 'Z';
  }
  out_ << "\"/>";
}

// Outlines the goal places on the board. The outlines run in the gaps between the pieces, so they
// cross no name.
void TraySvg::write_goal_marks() {
  const auto mark = [&](const Sprite& goal) {
    out_ << "<path class=\"mark " << goal.colour << "\" transform=\"translate("
         << point_of(goal.anchor) << ")\" d=\"";
    write_path(out_, outline_of(*scene_.shape_of(goal).shape), floor_edge);
    out_ << "\"/>\n";
  };
  if (scene_.goals.size() <= most_goal_marks)
    std::for_each(scene_.goals.begin(), scene_.goals.end(), mark);
  if (scene_.other_places.size() <= most_other_marks)
    std::for_each(scene_.other_places.begin(), scene_.other_places.end(), mark);
}

void TraySvg::write_outline(const Sprite& piece) {
  out_ << R"(<use class="moved" href="#shape)" << index_of(piece.shape) << suffix_
       << "\" transform=\"translate(" << point_of(piece.anchor) << ")\"/>\n";
}

void TraySvg::write_move(const Sprite& piece, const PlayedMove& played) {
  write_outline(piece);
  write_arrow(scene_.shape_of(piece).label_boxes.front(), played);
}

// The arrow follows the piece's name along the route, and stops just short of the name so as not to
// cover it.
void TraySvg::write_arrow(const Rectangle& label_box, const PlayedMove& played) {
  constexpr int clearance = 12;
  constexpr int head = 7;
  const Direction last = played.route.back().direction;
  const Point tip = middle_of(label_box, played.move.to).moved(last, -clearance);
  const Point neck = tip.moved(last, -head);

  for (const std::string_view style : {"halo", "arrow"}) {
    Point point = middle_of(label_box, played.move.from);
    out_ << "<path class=\"" << style << "\" d=\"M";
    for (const Leg& leg : played.route) {
      out_ << point << 'L';
      point = point.moved(leg.direction, leg.length * cell_units);
    }
    out_ << tip << 'M' << neck.moved(right_of(last), head) << 'L' << tip << 'L'
         << neck.moved(right_of(last), -head) << "\"/>\n";
  }
}

}  // namespace sliding_block::output
