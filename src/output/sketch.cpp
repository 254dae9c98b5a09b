#include "output/sketch.h"

#include <algorithm>

#include "output/words.h"

namespace sliding_block::output {
namespace {

// What covers a cell: a place in the list of figures, or one of these.
enum class Owner : std::int32_t { Floor = -1, Wall = -2, Outside = -3 };

// From one cell to the next, in characters.
Size pitch_of(const Cast& cast, Scale scale) {
  const int name = static_cast<int>(cast.longest_name);
  if (scale == Scale::Dense) return {1, name + 1};
  return scale == Scale::Large ? Size{4, std::max(8, name + 1)} : Size{2, std::max(4, name + 1)};
}

class Sketcher {
 public:
  Sketcher(const Cast& cast, std::span<const Figure> figures, Scale scale)
      : cast_(cast),
        figures_(figures),
        pitch_(pitch_of(cast, scale)),
        owners_(cast.puzzle.size(), Owner::Floor),
        sketch_(sketch_size(cast, scale)) {
    for_each_cell(owners_.size(), [&](Cell cell) {
      if (cast.puzzle.walls[cell]) owners_[cell] = Owner::Wall;
    });
    for (std::size_t i = 0; i < figures.size(); ++i) {
      cast.form_of(figures[i]).shape->for_each_cell_at(figures[i].anchor, [&](Cell cell) {
        owners_[cell] = static_cast<Owner>(i);
      });
    }
  }

  Sketch outlined() && {
    for_each_cell(sketch_.size(), [&](Cell point) { sketch_[point] = outlined_glyph(point); });
    for (const Figure& figure : figures_) {
      for (const Rectangle& plate : cast_.form_of(figure).name_plates) {
        const Cell corner = figure.anchor + plate.corner;
        const int row = (2 * corner.row + plate.size.height) * pitch_.height / 2;
        const int twice_column = (2 * corner.column + plate.size.width) * pitch_.width;
        write({row, (twice_column + 2 - static_cast<int>(figure.name.size())) / 2}, figure.name);
      }
    }
    return std::move(sketch_);
  }

  Sketch dense() && {
    for_each_cell(sketch_.size(), [&](Cell point) {
      sketch_[point] = filling(owners_[{point.row, point.column / pitch_.width}],
                               point.column % pitch_.width == 0);
    });
    for_each_cell(owners_.size(), [&](Cell cell) {
      if (owners_[cell] <= Owner::Floor) return;
      write({cell.row, cell.column * pitch_.width}, figures_[index_of(owners_[cell])].name);
    });
    return std::move(sketch_);
  }

 private:
  Owner owner_at(int row, int column) const {
    const Cell cell{row / pitch_.height, column / pitch_.width};
    return row >= 0 && column >= 0 && owners_.size().contains(cell) ? owners_[cell]
                                                                    : Owner::Outside;
  }

  // Looks at the owners on the four sides of the point, which differ only on a cell's border.
  Glyph outlined_glyph(Cell point) const {
    const Owner top_left = owner_at(point.row - 1, point.column - 1);
    const Owner top_right = owner_at(point.row - 1, point.column);
    const Owner bottom_left = owner_at(point.row, point.column - 1);
    const Owner bottom_right = owner_at(point.row, point.column);
    const bool runs_across = top_left != bottom_left || top_right != bottom_right;
    const bool runs_down = top_left != top_right || bottom_left != bottom_right;
    if (runs_across) return {runs_down ? '+' : '-'};
    if (runs_down) return {'|'};
    return filling(top_left, point.row % pitch_.height == pitch_.height / 2 &&
                                 point.column % pitch_.width == pitch_.width / 2);
  }

  Glyph filling(Owner owner, bool has_dot) const {
    if (owner == Owner::Wall) return {'#'};
    if (owner == Owner::Floor) return {has_dot ? '.' : ' '};
    return {' ', figures_[index_of(owner)].tint};
  }

  void write(Cell point, const std::string& name) {
    for (const char character : name) {
      sketch_[point].character = character;
      ++point.column;
    }
  }

  const Cast& cast_;
  std::span<const Figure> figures_;
  Size pitch_;
  Grid<Owner> owners_;
  Sketch sketch_;
};

void write_line(Writer& out, const Sketch& sketch, int row) {
  for (int column = 0; column < sketch.size().width; ++column) {
    out << sketch[{row, column}].character;
  }
}

void write_alone(Writer& out, std::string_view heading, const Sketch& sketch) {
  out << '\n' << heading << '\n';
  for (int row = 0; row < sketch.size().height; ++row) {
    write_line(out, sketch, row);
    out << '\n';
  }
}

}  // namespace

Size sketch_size(const Cast& cast, Scale scale) {
  const Size tray = cast.puzzle.size();
  const Size pitch = pitch_of(cast, scale);
  const int last_line = scale == Scale::Dense ? 0 : 1;
  return {tray.height * pitch.height + last_line, tray.width * pitch.width + last_line};
}

Sketch sketch(const Cast& cast, std::span<const Figure> figures, Scale scale) {
  Sketcher sketcher(cast, figures, scale);
  return scale == Scale::Dense ? std::move(sketcher).dense() : std::move(sketcher).outlined();
}

void write_sketches(Writer& out, const Report& report) {
  constexpr int line_length = 80;
  constexpr std::string_view gap = "    ";
  const Cast cast(report.puzzle);
  const Sketch start = sketch(cast, cast.pieces, Scale::Normal);
  const Sketch goal = sketch(cast, cast.goals, Scale::Normal);
  const Size size = start.size();

  out << title_of(report) << ": " << headline_of(report) << '\n';
  if (2 * size.width + gap.size() > line_length) {
    write_alone(out, "Start", start);
    write_alone(out, "Goal", goal);
  } else {
    std::string heading = "Start";
    heading.resize(size.width, ' ');
    out << '\n' << heading << gap << "Goal\n";
    for (int row = 0; row < size.height; ++row) {
      write_line(out, start, row);
      write_line(out << gap, goal, row);
      out << '\n';
    }
  }
  if (const std::string note = footnote_of(report); !note.empty()) out << '\n' << note << '\n';
}

}  // namespace sliding_block::output
