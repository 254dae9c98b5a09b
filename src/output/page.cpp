#include "output/page.h"

#include <stdexcept>

#include "output/json.h"
#include "output/tray_svg.h"
#include "output/words.h"

namespace sliding_block::output {
namespace {

constexpr std::string_view skeleton =
#include "output/page/page.html.inc"
    ;
constexpr std::string_view style_sheet =
#include "output/page/page.css.inc"
    ;
constexpr std::string_view script =
#include "output/page/player.js.inc"
    ;

// Writes what stands for {{slot}} in the skeleton.
void fill(Writer& out, std::string_view slot, const Report& report, const Scene& scene) {
  TraySvg tray(out, scene);
  if (slot == "title") {
    out << Escaped{title_of(report)};
  } else if (slot == "headline") {
    out << Escaped{headline_of(report)};
  } else if (slot == "footnote") {
    out << Escaped{footnote_of(report)};
  } else if (slot == "mode") {
    out << (report.moves().empty() ? "still" : "moving") << (report.has_goal ? "" : " no-goal");
  } else if (slot == "style") {
    out << style_sheet;
  } else if (slot == "script") {
    out << script;
  } else if (slot == "definitions") {
    tray.write_definitions();
  } else if (slot == "view_box") {
    tray.write_view_box(whole_tray(scene));
  } else if (slot == "pieces") {
    tray.write_sprites(scene.pieces, whole_tray(scene));
  } else if (slot == "goals") {
    const bool is_blur = !report.moves().empty() && scene.goals.size() > most_tiny_sprites;
    is_blur ? tray.write_masses(scene.goals) : tray.write_sprites(scene.goals, whole_tray(scene));
  } else if (slot == "cell_units") {
    out << cell_units;
  } else if (slot == "moves") {
    write_json_moves(out, report);
  } else {
    throw std::logic_error("the page has an unknown slot: " + std::string(slot));
  }
}

}  // namespace

void write_page(Writer& out, const Report& report) {
  const Scene scene(report.puzzle);
  std::string_view rest = skeleton;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    out << rest.substr(0, open);
    fill(out, rest.substr(open + 2, close - open - 2), report, scene);
    rest.remove_prefix(close + 2);
  }
  out << rest;
}

}  // namespace sliding_block::output
