#include "output/page.h"

#include "output/json.h"
#include "output/skeleton.h"
#include "output/tray_svg.h"
#include "output/words.h"

namespace sliding_block::output {
namespace {

constexpr std::string_view player_skeleton =
#include "output/page/page.html"
    ;
constexpr std::string_view style_sheet =
#include "output/page/page.css"
    ;
constexpr std::string_view script =
#include "output/page/player.js"
    ;

}  // namespace

void write_page(Writer& out, const Report& report) {
  const Scene scene(report.puzzle);
  write_skeleton(out, player_skeleton, heading_of(report), scene, [&](std::string_view slot) {
    if (slot == "mode") {
      out << (report.moves().empty() ? "still" : "moving") << (report.has_goal ? "" : " no-goal");
    } else if (slot == "style") {
      out << style_sheet;
    } else if (slot == "script") {
      out << script;
    } else if (slot == "goals") {
      TraySvg tray(out, scene);
      const bool is_blur = !report.moves().empty() && scene.goals.size() > most_tiny_sprites;
      is_blur ? tray.write_masses(scene.goals) : tray.write_sprites(scene.goals, whole_tray(scene));
    } else if (slot == "cell_units") {
      out << cell_units;
    } else if (slot == "moves") {
      write_json_moves(out, report);
    } else {
      return false;
    }
    return true;
  });
}

}  // namespace sliding_block::output
