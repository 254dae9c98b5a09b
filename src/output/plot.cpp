#include "output/plot.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sliding_block::output {
namespace {

constexpr std::string_view plot_style =
#include "output/page/plot.css"
    ;

// The edges of the area of the bars.
constexpr int plot_left = 52;
constexpr int plot_right = plot_size.width - 20;
constexpr int plot_top = 32;
constexpr int plot_bottom = plot_size.height - 44;

// The least of 1, 2, 5, 10, 20... of which this many cover the range.
std::uint64_t round_step(std::uint64_t range, int most_steps) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (step * most_steps >= range) return step;
    }
  }
}

// "20 M" for 20000000.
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
      : out_(out), counts_(counts), widest_(*std::max_element(counts.begin(), counts.end())) {}

  void write_scales() {
    const PositionCount step = round_step(widest_, 5);
    for (PositionCount count = 0; count <= widest_; count += step) {
      out_ << R"(<path class="rule" d="M)" << plot_left << ' ' << y_of(count) << 'H' << plot_right
           << "\"/>\n";
      write_label(plot_left - 6, y_of(count) + 4, "end", short_number(count));
    }
    const std::size_t stride = round_step(counts_.size(), 8);
    for (std::size_t distance = 0; distance < counts_.size(); distance += stride)
      write_label(middle_of(distance), plot_bottom + 17, "middle", short_number(distance));
    write_label(0, 14, "start", "Positions");
    write_label((plot_left + plot_right) / 2, plot_bottom + 37, "middle", "Moves from the start");
  }

  // Where several distances share a pixel, it shows the largest count. None is too small to see.
  void write_bars() {
    out_ << R"(<path class="columns" d=")";
    PositionCount largest = 0;
    for (std::size_t distance = 0; distance < counts_.size(); ++distance) {
      largest = std::max(largest, counts_[distance]);
      const int width = x_of(distance + 1) - x_of(distance);
      if (width == 0) continue;
      const int gap = (plot_right - plot_left) / counts_.size() >= 5 ? 1 : 0;
      out_ << 'M' << x_of(distance) << ' ' << plot_bottom << 'V'
           << std::min(y_of(largest), plot_bottom - 1) << 'h' << width - gap << 'V' << plot_bottom
           << 'z';
      largest = 0;
    }
    out_ << "\"/>\n";
  }

  void mark_fewest(MoveCount fewest) {
    const int x = middle_of(fewest);
    out_ << R"(<path class="fewest" d="M)" << x << ' ' << plot_bottom << 'V' << plot_top - 12
         << "\"/>\n";
    constexpr int half_label = 70;
    write_label(std::clamp(x, 2 * half_label, plot_size.width - half_label), 14, "middle",
                "first solved at " + std::to_string(fewest));
  }

 private:
  int x_of(std::uint64_t distance) const {
    return plot_left + static_cast<int>(distance * (plot_right - plot_left) / counts_.size());
  }
  int middle_of(std::uint64_t distance) const { return (x_of(distance) + x_of(distance + 1)) / 2; }
  int y_of(PositionCount count) const {
    return plot_bottom - static_cast<int>(count * (plot_bottom - plot_top) / widest_);
  }

  void write_label(int x, int y, std::string_view anchor, const std::string& text) {
    out_ << R"(<text class="scale" x=")" << x << "\" y=\"" << y << "\" text-anchor=\"" << anchor
         << "\">" << text << "</text>\n";
  }

  Writer& out_;
  std::span<const PositionCount> counts_;
  PositionCount widest_;
};

}  // namespace

void write_plot(Writer& out, const Census& census) {
  out << "<style>\n" << plot_style << "</style>\n";
  Plot plot(out, census.by_distance);
  plot.write_scales();
  plot.write_bars();
  if (census.fewest) plot.mark_fewest(*census.fewest);
}

}  // namespace sliding_block::output
