#include "output/svg_document.h"

#include <algorithm>
#include <array>

namespace sliding_block::output {
namespace {

constexpr std::string_view document_style =
#include "output/page/document.css"
    ;

constexpr int smallest_cell = 6;  // in pixels

}  // namespace

SvgDocument::SvgDocument(Writer& out, const Heading& heading, const Scene& scene, Size size)
    : out_(out), scene_(scene), tray_(out, scene) {
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << size.width << "\" height=\""
      << size.height << "\" viewBox=\"0 0 " << size.width << ' ' << size.height << "\">\n<title>"
      << Escaped{heading.title} << "</title>\n<style>\n"
      << document_style << "</style>\n";
  tray_.write_definitions();
  out << "<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n";
  const int width = size.width - 2 * margin;
  write_text({margin, 14, width, 20}, Emphasis::Bold, heading.title);
  write_text({margin, 42, width, 14}, Emphasis::Plain, heading.headline);
  write_text({margin, 62, width, 12}, Emphasis::Faint, heading.footnote);
}

// The reader's font is unknown, so the width of a character is a generous guess.
void SvgDocument::write_text(const Box& box, Emphasis emphasis, std::string_view text) {
  if (text.empty()) return;
  constexpr std::array<std::string_view, 3> styles{"bold", "plain", "faint"};
  const int percent_wide = emphasis == Emphasis::Bold ? 66 : 56;
  const int fitting = box.width * 100 / (percent_wide * static_cast<int>(text.size()));
  out_ << "<text class=\"" << styles[index_of(emphasis)] << "\" x=\"" << box.x << "\" y=\""
       << box.y + box.height * 4 / 5 << "\" font-size=\"" << std::clamp(fitting, 1, box.height)
       << "\">" << Escaped{text} << "</text>\n";
}

void SvgDocument::write_start(const Box& box, std::string_view label) {
  open_tray(below_label(box, label), whole_tray(scene_), scene_.pieces);
  out_ << "</svg>\n";
}

void SvgDocument::write_goal(const Box& box) {
  open_tray(below_label(box, "Goal"), whole_tray(scene_), scene_.goals);
  out_ << "</svg>\n";
}

void SvgDocument::write_frame(const Box& box, const Window& window, std::span<const Sprite> pieces,
                              const PlayedMove& played) {
  open_tray(box, window, pieces);
  tray_.write_move(pieces[scene_.rank_of(played.piece)], played);
  out_ << "</svg>\n";
}

void SvgDocument::finish() { out_ << "</svg>\n"; }

Box SvgDocument::below_label(const Box& box, std::string_view label) {
  write_text({box.x, box.y + 5, box.width, 14}, Emphasis::Bold, label);
  return box.below(label_height);
}

// An inner <svg> clips to its own edges, so it takes the window's proportions, not the box's.
void SvgDocument::open_tray(const Box& box, const Window& window, std::span<const Sprite> sprites) {
  const Size units = drawing_size(window.size);
  const int width = std::clamp(box.height * units.width / units.height, 1, box.width);
  const int height = std::clamp(box.width * units.height / units.width, 1, box.height);
  out_ << "<svg x=\"" << box.x << "\" y=\"" << box.y << "\" width=\"" << width << "\" height=\""
       << height << "\" ";
  tray_.write_view_box(window);
  out_ << ">\n";
  tray_.write_board();
  const bool is_tiny = width < smallest_cell * window.size.width;
  if (is_tiny && window.size == scene_.puzzle.size() && sprites.size() > most_tiny_sprites) {
    tray_.write_masses(sprites);
  } else {
    tray_.write_sprites(sprites, window);
  }
}

}  // namespace sliding_block::output
