#include "output/census_sheet.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "output/plot.h"
#include "output/skeleton.h"
#include "output/svg_document.h"
#include "output/words.h"

namespace sliding_block::output {
namespace {

constexpr std::string_view census_skeleton =
#include "output/page/census.html"
    ;

struct Fact {
  std::string name;
  std::string value;
};

std::array<Fact, 6> facts_of(const Census& census) {
  return {{{"Positions", std::to_string(census.positions())},
           {"Solved positions", std::to_string(census.solved)},
           {"Fewest moves", census.fewest ? std::to_string(*census.fewest) : "none"},
           {"Shortest solutions", census.shortest_solutions},
           {"Farthest position", std::to_string(census.farthest())},
           {"Hardest start", census.hardest ? std::to_string(census.hardest->fewest) : "none"}}};
}

Heading census_heading(const CensusReport& report) {
  return {title_of(report.title, report.files), "All positions that the start can reach.",
          meaning_of(report.metric)};
}

// Without a solution there is no hardest start, and the given one is drawn.
const Puzzle& start_to_draw(const CensusReport& report) {
  return report.census.hardest ? report.census.hardest->puzzle : report.puzzle;
}

std::string caption_of_start(const Census& census) {
  return census.hardest ? "Hardest start: " + counted(census.hardest->fewest, "move") : "Start";
}

}  // namespace

void write_census_lines(Writer& out, const Census& census) {
  for (const auto& [name, value] : facts_of(census)) out << name << ": " << value << '\n';
}

void write_census_picture(Writer& out, const CensusReport& report) {
  constexpr int margin = SvgDocument::margin;
  constexpr int line_height = 20;
  constexpr int gap = 24;
  constexpr int tray_width = (plot_size.width - gap) / 2;
  const std::array<Fact, 6> facts = facts_of(report.census);
  const int plot_y =
      SvgDocument::heading_height + line_height * static_cast<int>(facts.size()) + 12;
  const Size units = drawing_size(report.puzzle.size());
  const Box start{margin, plot_y + plot_size.height + gap / 2, tray_width,
                  SvgDocument::label_height +
                      std::clamp(tray_width * units.height / units.width, 1, tray_width)};

  const Scene scene(start_to_draw(report));
  SvgDocument document(out, census_heading(report), scene,
                       {start.y + start.height + margin, plot_size.width + 2 * margin});
  int y = SvgDocument::heading_height;
  for (const auto& [name, value] : facts) {
    document.write_text({margin, y, 150, 14}, Emphasis::Plain, name);
    document.write_text({margin + 150, y, plot_size.width - 150, 14}, Emphasis::Bold, value);
    y += line_height;
  }
  out << "<g transform=\"translate(" << margin << ' ' << plot_y << ")\">\n";
  write_plot(out, report.census);
  out << "</g>\n";
  document.write_start(start, caption_of_start(report.census));
  document.write_goal({start.x + tray_width + gap, start.y, start.width, start.height});
  document.finish();
}

void write_census_page(Writer& out, const CensusReport& report) {
  const Scene scene(start_to_draw(report));
  write_skeleton(out, census_skeleton, census_heading(report), scene, [&](std::string_view slot) {
    if (slot == "facts") {
      for (const auto& [name, value] : facts_of(report.census))
        out << "  <dt>" << name << "</dt><dd>" << value << "</dd>\n";
    } else if (slot == "plot_size") {
      out << plot_size.width << ' ' << plot_size.height;
    } else if (slot == "plot") {
      write_plot(out, report.census);
    } else if (slot == "caption") {
      out << caption_of_start(report.census);
    } else if (slot == "goals") {
      TraySvg(out, scene).write_sprites(scene.goals, whole_tray(scene));
    } else {
      return false;
    }
    return true;
  });
}

}  // namespace sliding_block::output
