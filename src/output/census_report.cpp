#include "output/census_report.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "output/page.h"
#include "output/pictures.h"
#include "output/report.h"
#include "output/writer.h"
#include "sliding_block.h"

namespace sliding_block::output {
namespace {

// A bar chart of the number of positions at each distance

constexpr Size plot_size{260, 520};  // in pixels

constexpr std::string_view plot_style =
#include "output/page/plot.css"
    ;

// The edges of the area in which the bars are drawn.
constexpr int plot_left = 52;
constexpr int plot_right = plot_size.width - 20;
constexpr int plot_top = 32;
constexpr int plot_bottom = plot_size.height - 44;

// The baselines of the rows of text.
constexpr int top_labels_y = 14;
constexpr int distance_labels_y = plot_bottom + 17;
constexpr int axis_title_y = plot_bottom + 37;

// Chooses the distance between the ticks of an axis: the smallest of 1, 2, 5, 10, 20 and so on that
// covers the range in at most `most_steps` steps.
std::uint64_t round_step(std::uint64_t range, int most_steps) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (step * most_steps >= range) return step;
    }
  }
}

// Shortens a round number: 20000000 becomes "20 M".
std::string short_number(std::uint64_t number) {
  std::string unit;
  for (const char* larger : {" k", " M", " G"}) {
    if (number == 0 || number % 1000 != 0) break;
    number /= 1000;
    unit = larger;
  }
  return std::to_string(number) + unit;
}

class Plot {
 public:
  Plot(Writer& out, std::span<const PositionCount> counts)
      : out_(out),
        counts_(counts),
        largest_count_(*std::max_element(counts.begin(), counts.end())) {}

  void write_axes(const std::string& counted, const std::string& distance_is) {
    constexpr int most_count_ticks = 5;
    constexpr int most_distance_ticks = 8;
    constexpr int label_gap = 6;  // between a count and the bars
    constexpr int half_text_height = 4;
    const PositionCount step = round_step(largest_count_, most_count_ticks);
    for (PositionCount count = 0; count <= largest_count_; count += step) {
      out_ << R"(<path class="rule" d="M)" << plot_left << ' ' << y_of(count) << 'H' << plot_right
           << "\"/>\n";
      write_label(plot_left - label_gap, y_of(count) + half_text_height, "end",
                  short_number(count));
    }
    const std::size_t stride = round_step(counts_.size(), most_distance_ticks);
    for (std::size_t distance = 0; distance < counts_.size(); distance += stride)
      write_label(middle_of(distance), distance_labels_y, "middle", short_number(distance));
    write_label(0, top_labels_y, "start", counted);
    write_label((plot_left + plot_right) / 2, axis_title_y, "middle", distance_is);
  }

  // Where several distances share one column of pixels, the bar shows the largest of their counts.
  // Every bar is at least one pixel high.
  void write_bars() {
    constexpr std::size_t narrowest_bar_with_gap = 5;
    out_ << R"(<path class="columns" d=")";
    PositionCount largest = 0;
    for (std::size_t distance = 0; distance < counts_.size(); ++distance) {
      largest = std::max(largest, counts_[distance]);
      const int width = x_of(distance + 1) - x_of(distance);
      if (width == 0) continue;
      const int gap = (plot_right - plot_left) / counts_.size() >= narrowest_bar_with_gap ? 1 : 0;
      out_ << 'M' << x_of(distance) << ' ' << plot_bottom << 'V'
           << std::min(y_of(largest), plot_bottom - 1) << 'h' << width - gap << 'V' << plot_bottom
           << 'z';
      largest = 0;
    }
    out_ << "\"/>\n";
  }

  // Draws a vertical line at the distance of the nearest solved position.
  void mark_fewest(MoveCount fewest) {
    constexpr int overshoot = 12;  // how far the line rises above the bars
    const int x = middle_of(fewest);
    out_ << R"(<path class="fewest" d="M)" << x << ' ' << plot_bottom << 'V' << plot_top - overshoot
         << "\"/>\n";
    constexpr int half_label = 90;
    write_label(std::clamp(x, 2 * half_label, plot_size.width - half_label), top_labels_y, "middle",
                "first solved at " + std::to_string(fewest));
  }

 private:
  int x_of(std::uint64_t distance) const {
    return plot_left + static_cast<int>(distance * (plot_right - plot_left) / counts_.size());
  }
  int middle_of(std::uint64_t distance) const { return (x_of(distance) + x_of(distance + 1)) / 2; }
  int y_of(PositionCount count) const {
    return plot_bottom - static_cast<int>(count * (plot_bottom - plot_top) / largest_count_);
  }

  void write_label(int x, int y, std::string_view anchor, const std::string& text) {
    out_ << R"(<text class="scale" x=")" << x << "\" y=\"" << y << "\" text-anchor=\"" << anchor
         << "\">" << text << "</text>\n";
  }

  Writer& out_;
  std::span<const PositionCount> counts_;
  PositionCount largest_count_;
};

// The report

constexpr std::string_view census_template =
#include "output/page/census.html"
    ;

struct Fact {
  std::string name;
  std::string value;
};

// What either sort of census shows.
struct Summary {
  std::vector<Fact> facts;
  std::string headline;
  std::optional<RatedStart> hardest;

  // For the chart.
  std::vector<PositionCount> counts;
  std::string counted;
  std::string distance;
  std::optional<MoveCount> fewest{};
};

std::string moves_of(const std::optional<RatedStart>& start) {
  return start ? std::to_string(start->fewest) : "none";
}

Summary summary_of(const Census& census) {
  return {{{"Positions", std::to_string(census.positions())},
           {"Solved positions", std::to_string(census.solved)},
           {"Fewest moves", census.fewest ? std::to_string(*census.fewest) : "none"},
           {"Shortest solutions", census.shortest_solutions},
           {"Farthest position", std::to_string(census.farthest())},
           {"Hardest start", moves_of(census.hardest)}},
          "All positions that the start can reach.",
          census.hardest,
          census.by_distance,
          "Positions",
          "Moves from the start",
          census.fewest};
}

Summary summary_of(const StartsCensus& census) {
  return {{{"Starts", std::to_string(census.starts)},
           {"Components", std::to_string(census.components)},
           {"Solvable starts", std::to_string(census.solvable())},
           {"Hardest start", moves_of(census.hardest)}},
          "All ways to lay these pieces.",
          census.hardest,
          census.by_fewest,
          "Solvable starts",
          "Fewest moves"};
}

Summary summary_of(const CensusReport& report) {
  return std::visit([](const auto& census) { return summary_of(census); }, report.census);
}

// Writes the content of an <svg> element of size `plot_size`, including its style sheet.
void write_plot(Writer& out, const Summary& summary) {
  if (summary.counts.empty()) return;
  out << "<style>\n" << plot_style << "</style>\n";
  Plot plot(out, summary.counts);
  plot.write_axes(summary.counted, summary.distance);
  plot.write_bars();
  if (summary.fewest) plot.mark_fewest(*summary.fewest);
}

Heading census_heading(const CensusReport& report, const Summary& summary) {
  return {title_of(report.title, report.files), summary.headline,
          joined(choices_in_brief(report.puzzle), meaning_of(report.metric))};
}

// Without a solution there is no hardest start, and the given one is drawn.
const Puzzle& start_to_draw(const CensusReport& report, const Summary& summary) {
  return summary.hardest ? *summary.hardest->puzzle : report.puzzle;
}

std::string caption_of_start(const Summary& summary) {
  return summary.hardest ? "Hardest start: " + counted(summary.hardest->fewest, "move") : "Start";
}

}  // namespace

void write_census_lines(Writer& out, const CensusReport& report) {
  for (const auto& [name, value] : summary_of(report).facts) out << name << ": " << value << '\n';
}

void write_census_figures(Writer& out, const CensusReport& report) {
  for (const Fact& fact : summary_of(report).facts) out << '\t' << fact.value;
}

void write_census_picture(Writer& out, const CensusReport& report) {
  constexpr int margin = SvgDocument::margin;
  constexpr int line_height = 20;
  constexpr int text_height = 14;
  constexpr int name_width = 150;
  constexpr int gap = 24;
  constexpr int tray_width = (plot_size.width - gap) / 2;
  const Summary summary = summary_of(report);
  const int plot_y =
      SvgDocument::heading_height + line_height * static_cast<int>(summary.facts.size()) + gap / 2;
  const Size units = drawing_size(report.puzzle.size());
  const Box start{margin, plot_y + plot_size.height + gap / 2, tray_width,
                  SvgDocument::label_height +
                      std::clamp(tray_width * units.height / units.width, 1, tray_width)};

  const Scene scene(start_to_draw(report, summary));
  SvgDocument document(out, census_heading(report, summary), scene,
                       {start.y + start.height + margin, plot_size.width + 2 * margin});
  int y = SvgDocument::heading_height;
  for (const auto& [name, value] : summary.facts) {
    document.write_text({margin, y, name_width, text_height}, Emphasis::Plain, name);
    document.write_text({margin + name_width, y, plot_size.width - name_width, text_height},
                        Emphasis::Bold, value);
    y += line_height;
  }
  out << "<g transform=\"translate(" << margin << ' ' << plot_y << ")\">\n";
  write_plot(out, summary);
  out << "</g>\n";
  document.write_start(start, caption_of_start(summary));
  document.write_goal({start.x + tray_width + gap, start.y, start.width, start.height});
  document.finish();
}

void write_census_page(Writer& out, const CensusReport& report) {
  const Summary summary = summary_of(report);
  const Scene scene(start_to_draw(report, summary));
  write_template(out, census_template, census_heading(report, summary), scene,
                 [&](std::string_view slot) {
                   if (slot == "facts") {
                     for (const auto& [name, value] : summary.facts)
                       out << "  <dt>" << name << "</dt><dd>" << value << "</dd>\n";
                   } else if (slot == "plot_size") {
                     out << plot_size.width << ' ' << plot_size.height;
                   } else if (slot == "plot") {
                     write_plot(out, summary);
                   } else if (slot == "caption") {
                     out << caption_of_start(summary);
                   } else if (slot == "goals") {
                     TraySvg(out, scene).write_sprites(scene.goals, whole_tray(scene));
                   } else {
                     return false;
                   }
                   return true;
                 });
}

}  // namespace sliding_block::output
