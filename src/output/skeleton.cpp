#include "output/skeleton.h"

#include <stdexcept>
#include <string>

#include "output/tray_svg.h"

namespace sliding_block::output {
namespace {

constexpr std::string_view page_colours =
#include "output/page/colours.css"
    ;

bool fill_common(Writer& out, std::string_view slot, const Heading& heading, const Scene& scene) {
  TraySvg tray(out, scene);
  if (slot == "title") {
    out << Escaped{heading.title};
  } else if (slot == "headline") {
    out << Escaped{heading.headline};
  } else if (slot == "footnote") {
    out << Escaped{heading.footnote};
  } else if (slot == "colours") {
    out << page_colours;
  } else if (slot == "definitions") {
    tray.write_definitions();
  } else if (slot == "view_box") {
    tray.write_view_box(whole_tray(scene));
  } else if (slot == "pieces") {
    tray.write_sprites(scene.pieces, whole_tray(scene));
  } else {
    return false;
  }
  return true;
}

}  // namespace

void write_skeleton(Writer& out, std::string_view skeleton, const Heading& heading,
                    const Scene& scene, const SlotFiller& fill_other) {
  for (std::size_t open = 0; (open = skeleton.find("{{")) != std::string_view::npos;) {
    const std::size_t close = skeleton.find("}}", open);
    const std::string_view slot = skeleton.substr(open + 2, close - open - 2);
    out << skeleton.substr(0, open);
    if (!fill_common(out, slot, heading, scene) && !fill_other(slot))
      throw std::logic_error("the page has an unknown slot: " + std::string(slot));
    skeleton.remove_prefix(close + 2);
  }
  out << skeleton;
}

}  // namespace sliding_block::output
