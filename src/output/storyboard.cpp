#include "output/storyboard.h"

#include <algorithm>

#include "output/svg_document.h"
#include "output/words.h"

namespace sliding_block::output {
namespace {

constexpr Size page{1040, 720};  // as in page/document.css
constexpr int frame_gap = 14;
constexpr int caption_line = 14;

constexpr int longest_whole_side = 20;
constexpr std::size_t most_whole_pieces = 64;
constexpr int close_up_side = 5;
constexpr std::size_t most_frames = 2000;
constexpr std::size_t most_names = 100'000;  // in all frames together

bool needs_close_ups(const Puzzle& puzzle) {
  const Size tray = puzzle.size();
  return std::max(tray.height, tray.width) > longest_whole_side ||
         puzzle.pieces.size() > most_whole_pieces;
}

// A square round all that the piece sweeps over, as far as the tray allows.
Window close_up(const Puzzle& puzzle, const Rectangle& bounds, const PlayedMove& played) {
  Cell at = played.move.from + bounds.corner;
  Cell low = at;
  Cell high = at;
  for (const Leg& leg : played.route) {
    at = at + leg.offset();
    low = {std::min(low.row, at.row), std::min(low.column, at.column)};
    high = {std::max(high.row, at.row), std::max(high.column, at.column)};
  }
  const Size swept{high.row - low.row + bounds.size.height,
                   high.column - low.column + bounds.size.width};
  const int side = std::max({close_up_side, swept.height + 2, swept.width + 2});
  const Size tray = puzzle.size();
  const Size size{std::min(side, tray.height), std::min(side, tray.width)};
  return {{std::clamp(low.row - (side - swept.height) / 2, 0, tray.height - size.height),
           std::clamp(low.column - (side - swept.width) / 2, 0, tray.width - size.width)},
          size};
}

// The window of each frame that the limits leave room for.
std::vector<Window> plan_frames(const Scene& scene, std::span<const PlayedMove> moves) {
  std::vector<Sprite> pieces = scene.pieces;
  std::vector<Window> windows;
  std::size_t names = 0;
  for (const PlayedMove& played : moves) {
    if (windows.size() == most_frames || names > most_names) break;
    Sprite& moved = pieces[scene.rank_of(played.piece)];
    moved.anchor = played.move.to;
    windows.push_back(needs_close_ups(scene.puzzle)
                          ? close_up(scene.puzzle, scene.shape_of(moved).bounds, played)
                          : whole_tray(scene));
    for (const Sprite& piece : pieces) {
      if (shows(windows.back(), scene, piece)) names += scene.shape_of(piece).label_boxes.size();
    }
  }
  return windows;
}

// Where things go. A page holds a whole number of rows; the first few are for start and goal.
class Layout {
 public:
  explicit Layout(const Puzzle& puzzle) {
    const Size tray = puzzle.size();
    const Size cells = needs_close_ups(puzzle) ? Size{std::min(close_up_side, tray.height),
                                                      std::min(close_up_side, tray.width)}
                                               : tray;
    columns_ = std::clamp(30 / cells.width, 2, needs_close_ups(puzzle) ? 5 : 6);
    const int frame_height =
        caption_height + height_at(cells, column_pitch() - frame_gap, 300) + frame_gap;
    rows_per_page_ = (page.height + frame_height / 4) / frame_height;
    const int overview_end = SvgDocument::heading_height + SvgDocument::label_height + frame_gap +
                             height_at(tray, half_width, needs_close_ups(puzzle) ? 340 : 200);
    while (top_of(first_row_) < overview_end) ++first_row_;
  }

  Box start() const {
    return {SvgDocument::margin, SvgDocument::heading_height, half_width,
            top_of(first_row_) - SvgDocument::heading_height - frame_gap};
  }

  Box goal() const {
    return {start().x + half_width + frame_gap, start().y, half_width, start().height};
  }

  // With its caption.
  Box frame(std::size_t index) const {
    const int row = first_row_ + static_cast<int>(index) / columns_;
    return {SvgDocument::margin + static_cast<int>(index) % columns_ * column_pitch(),
            top_of(row) + frame_gap / 2, column_pitch() - frame_gap,
            top_of(row + 1) - top_of(row) - frame_gap};
  }

  static constexpr int caption_height = 2 * caption_line + 2;
  static constexpr int full_width = page.width - 2 * SvgDocument::margin;

 private:
  static constexpr int half_width = (full_width - frame_gap) / 2;

  static int height_at(Size cells, int width, int most) {
    const Size units = drawing_size(cells);
    return std::min(most, width * units.height / units.width + 1);
  }

  int column_pitch() const { return (full_width + frame_gap) / columns_; }
  int top_of(int row) const { return row * page.height / rows_per_page_; }

  int columns_ = 0;
  int rows_per_page_ = 0;
  int first_row_ = 0;
};

// "12" above "b down, left 2". A close-up also says where on the tray it is.
void write_caption(SvgDocument& document, const Box& box, std::size_t number, const Scene& scene,
                   const PlayedMove& played) {
  constexpr std::size_t longest_caption = 32;
  std::string heading = std::to_string(number);
  if (needs_close_ups(scene.puzzle)) {
    const Cell from = played.move.from;
    heading += ", from (" + std::to_string(from.row) + ", " + std::to_string(from.column) + ')';
  }
  std::string words = move_in_words(scene.pieces[scene.rank_of(played.piece)].name, played.route);
  if (words.size() > longest_caption) {
    words = words.substr(0, words.rfind(',', longest_caption)) + ", ...";
  }
  document.write_text({box.x, box.y, box.width, 12}, Emphasis::Bold, heading);
  document.write_text({box.x, box.y + caption_line, box.width, 11}, Emphasis::Plain, words);
}

}  // namespace

void write_storyboard(Writer& out, const Report& report) {
  const Scene scene(report.puzzle);
  const std::span<const PlayedMove> moves = report.moves();
  const std::vector<Window> windows = plan_frames(scene, moves);
  const Layout layout(report.puzzle);
  const Box last = layout.frame(windows.size() - 1);
  const int end = last.y + last.height + frame_gap / 2;
  const bool is_cut_short = windows.size() < moves.size();

  SvgDocument document(out, heading_of(report), scene,
                       {end + (is_cut_short ? 3 * caption_line : 0), page.width});
  document.write_start(layout.start());
  document.write_goal(layout.goal());
  std::vector<Sprite> pieces = scene.pieces;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    pieces[scene.rank_of(moves[i].piece)].anchor = moves[i].move.to;
    const Box box = layout.frame(i);
    write_caption(document, box, i + 1, scene, moves[i]);
    document.write_frame(box.below(Layout::caption_height), windows[i], pieces, moves[i]);
  }
  if (is_cut_short) {
    document.write_text(
        {SvgDocument::margin, end + caption_line, Layout::full_width, caption_line}, Emphasis::Bold,
        "The storyboard stops here, " + counted(moves.size() - windows.size(), "move") +
            " short. Use -output html to see them all.");
  }
  document.finish();
}

}  // namespace sliding_block::output
