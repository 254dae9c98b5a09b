#include "output/page.h"

#include <array>

#include "output/json.h"
#include "output/page_data.h"
#include "output/skeleton.h"
#include "output/tray_svg.h"
#include "output/words.h"

namespace sliding_block::output {
namespace {

constexpr std::string_view page_skeleton =
#include "output/page/page.html"
    ;
constexpr std::string_view style_sheet =
#include "output/page/page.css"
    ;
constexpr std::array<std::string_view, 8> scripts{
#include "output/page/board.js"
    ,
#include "output/page/attempt.js"
    ,
#include "output/page/camera.js"
    ,
#include "output/page/tray.js"
    ,
#include "output/page/game.js"
    ,
#include "output/page/move_list.js"
    ,
#include "output/page/player.js"
    ,
#include "output/page/main.js"
};

// A person's moves are counted, so the page always says what one is.
Heading page_heading(const Report& report) {
  Heading heading = heading_of(report);
  const std::string meaning = meaning_of(report.metric);
  if (heading.footnote != meaning)
    heading.footnote += (heading.footnote.empty() ? "" : " ") + meaning;
  return heading;
}

}  // namespace

void write_page(Writer& out, const Report& report) {
  const Scene scene(report.puzzle);
  write_skeleton(out, page_skeleton, page_heading(report), scene, [&](std::string_view slot) {
    if (slot == "classes") {
      out << (report.moves().empty() ? "no-solution" : "") << (report.has_goal ? "" : " no-goal");
    } else if (slot == "style") {
      out << style_sheet;
    } else if (slot == "script") {
      for (const std::string_view script : scripts) out << '\n' << script;
    } else if (slot == "goals") {
      TraySvg tray(out, scene);
      const bool is_blur = !report.moves().empty() && scene.goals.size() > most_tiny_sprites;
      if (is_blur) {
        tray.write_masses(scene.goals);
      } else {
        tray.write_sprites(scene.goals, whole_tray(scene));
      }
    } else if (slot == "cell_units") {
      out << cell_units;
    } else if (slot == "puzzle") {
      write_page_data(out, report, scene);
    } else if (slot == "moves") {
      write_json_moves(out, report);
    } else {
      return false;
    }
    return true;
  });
}

}  // namespace sliding_block::output
