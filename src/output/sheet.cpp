#include "output/sheet.h"

#include <algorithm>
#include <map>
#include <set>

#include "output/ascii_art.h"
#include "output/page.h"
#include "output/pictures.h"

namespace sliding_block::output {
namespace {

constexpr std::string_view sheet_template =
#include "output/page/sheet.html"
    ;

// Breaks the text at spaces, into lines of at most so many characters where it can.
std::vector<std::string_view> lines_of(std::string_view text, std::size_t longest) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.size() <= longest ? text : text.substr(0, text.rfind(' ', longest)));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

void write_sheet_as_text(Writer& out, const Sheet& sheet) {
  const auto write_lines = [&](std::string_view text) {
    for (const std::string_view line : lines_of(text, line_length)) out << line << '\n';
  };
  out << sheet.heading.title << ": " << sheet.heading.headline << '\n';
  write_lines(sheet.heading.footnote);
  for (const auto& [sentences, figures] : sheet.sections) {
    if (!sentences.empty()) out << '\n';
    std::for_each(sentences.begin(), sentences.end(), write_lines);
    std::vector<LabelledArt> drawings;
    for (const Figure& figure : figures) {
      drawings.push_back({figure.label, ascii_art(*figure.scene, figure.sprites, Scale::Normal)});
      mark_places(drawings.back().art, *figure.scene, figure.shaded, '*', Scale::Normal);
    }
    write_side_by_side(out, drawings);
  }
}

// Draws the figures of one document in SVG. Each scene is defined once, under a name of its own.
class FigureSvg {
 public:
  FigureSvg(Writer& out, const Sheet& sheet) : out_(out) {
    for (const Section& section : sheet.sections) {
      for (const Figure& figure : section.figures) {
        numbers_.try_emplace(figure.scene, numbers_.size());
        if (wordiest_ == nullptr || figure.scene->longest_name > wordiest_->longest_name)
          wordiest_ = figure.scene;
      }
    }
  }

  // The scene that the document itself defines. Its names decide the size of the font.
  const Scene& main_scene() const { return *wordiest_; }

  static Size size_of(const Figure& figure) {
    constexpr Zoom zoom{.preferred_side = 320, .smallest_cell = 12, .largest_cell = 32};
    return pixels_for(figure.scene->puzzle.size(), zoom);
  }

  void write(const Figure& figure, int x = 0, int y = 0) {
    const Scene& scene = *figure.scene;
    TraySvg tray(out_, scene, &scene == wordiest_ ? "" : '-' + std::to_string(numbers_.at(&scene)));
    const Size size = size_of(figure);
    out_ << "<svg x=\"" << x << "\" y=\"" << y << "\" width=\"" << size.width << "\" height=\""
         << size.height << "\" ";
    tray.write_view_box(whole_tray(scene));
    out_ << ">\n";
    if (&scene != wordiest_ && defined_.insert(&scene).second) tray.write_shapes_and_board();
    tray.write_board();
    tray.write_shading(figure.shaded);
    tray.write_sprites(figure.sprites, whole_tray(scene));
    out_ << "</svg>\n";
  }

 private:
  Writer& out_;
  std::map<const Scene*, std::size_t> numbers_;
  std::set<const Scene*> defined_;
  const Scene* wordiest_ = nullptr;
};

// The document begins with its size, so all is laid out before anything is written.
void write_sheet_as_picture(Writer& out, const Sheet& sheet) {
  constexpr int margin = SvgDocument::margin;
  constexpr int page_width = 720;
  constexpr int narrowest_figure = 120;
  constexpr int font_size = 14;
  constexpr int line_pitch = 20;
  constexpr std::size_t longest_line = 86;
  std::vector<std::pair<Box, std::string_view>> lines;
  std::vector<std::pair<Box, const Figure*>> boxes;
  Size size{SvgDocument::heading_height, page_width};
  for (const auto& [sentences, figures] : sheet.sections) {
    for (const std::string& sentence : sentences) {
      for (const std::string_view line : lines_of(sentence, longest_line)) {
        lines.emplace_back(Box{margin, size.height, page_width - 2 * margin, font_size}, line);
        size.height += line_pitch;
      }
    }
    Box box{margin, size.height};
    for (const Figure& figure : figures) {
      const Size tray = FigureSvg::size_of(figure);
      box.width = std::max(tray.width, narrowest_figure);
      if (box.x > margin && box.x + box.width + margin > page_width)
        box = {margin, size.height + margin / 2, box.width};
      boxes.emplace_back(box, &figure);
      box.x += box.width + margin;
      size = {std::max(size.height, box.y + SvgDocument::label_height + tray.height),
              std::max(size.width, box.x)};
    }
    size.height += margin;
  }

  FigureSvg drawer(out, sheet);
  SvgDocument document(out, sheet.heading, drawer.main_scene(), size);
  for (const auto& [box, line] : lines) document.write_text(box, Emphasis::Plain, line);
  for (const auto& [box, figure] : boxes)
    drawer.write(*figure, box.x, document.below_label(box, figure->label).y);
  document.finish();
}

void write_sheet_as_page(Writer& out, const Sheet& sheet) {
  FigureSvg drawer(out, sheet);
  const auto write_sections = [&](std::string_view /*slot*/) {
    for (const auto& [sentences, figures] : sheet.sections) {
      out << "<section>\n";
      for (const std::string& sentence : sentences) out << "<p>" << Escaped{sentence} << "</p>\n";
      for (const Figure& figure : figures) {
        out << "<figure><figcaption>" << Escaped{figure.label} << "</figcaption>\n";
        drawer.write(figure);
        out << "</figure>\n";
      }
      out << "</section>\n";
    }
    return true;
  };
  write_template(out, sheet_template, sheet.heading, drawer.main_scene(), write_sections);
}

}  // namespace

void write_sheet(Writer& out, OutputKind kind, const Sheet& sheet) {
  if (kind == OutputKind::Svg) {
    write_sheet_as_picture(out, sheet);
  } else if (kind == OutputKind::Html) {
    write_sheet_as_page(out, sheet);
  } else {
    write_sheet_as_text(out, sheet);
  }
}

}  // namespace sliding_block::output
