#include "output/pictures.h"

#include <algorithm>
#include <array>

#include "output/report.h"

namespace sliding_block::output {

// The document

namespace {

constexpr std::string_view document_style =
#include "output/page/document.css"
    ;

constexpr int smallest_cell = 6;  // in pixels; a tray with smaller cells is drawn in less detail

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
  const Box title{.x = margin, .y = 14, .width = width, .height = 20};
  const Box headline{.x = margin, .y = 42, .width = width, .height = 14};
  const Box footnote{.x = margin, .y = 62, .width = width, .height = 12};
  write_text(title, Emphasis::Bold, heading.title);
  write_text(headline, Emphasis::Plain, heading.headline);
  write_text(footnote, Emphasis::Faint, heading.footnote);
}

// The viewer's font is unknown, so the width of a character is overestimated, as a percentage of
// the font's size.
void SvgDocument::write_text(const Box& box, Emphasis emphasis, std::string_view text) {
  if (text.empty()) return;
  constexpr std::array<std::string_view, 3> styles{"bold", "plain", "faint"};
  const int percent_wide = emphasis == Emphasis::Bold ? 66 : 56;
  const int fitting = box.width * 100 / (percent_wide * static_cast<int>(text.size()));
  const int baseline = box.y + box.height * 4 / 5;
  out_ << "<text class=\"" << styles[index_of(emphasis)] << "\" x=\"" << box.x << "\" y=\""
       << baseline << "\" font-size=\"" << std::clamp(fitting, 1, box.height) << "\">"
       << Escaped{text} << "</text>\n";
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
  for (const PieceId tile : played.pushed) tray_.write_outline(pieces[scene_.rank_of(tile)]);
  tray_.write_move(pieces[scene_.rank_of(played.piece)], played);
  out_ << "</svg>\n";
}

void SvgDocument::finish() { out_ << "</svg>\n"; }

Box SvgDocument::below_label(const Box& box, std::string_view label) {
  constexpr int padding = 5;
  write_text({box.x, box.y + padding, box.width, label_height - 2 * padding}, Emphasis::Bold,
             label);
  return box.below(label_height);
}

// Opens an inner <svg> element and draws the tray in it. Such an element clips at its own edges, so
// it is given the proportions of the window and not those of the box.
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
    tray_.write_merged_sprites(sprites);
  } else {
    tray_.write_sprites(sprites, window);
  }
}

// The start and the goal

namespace {

constexpr int narrowest_document = 480;
constexpr int widest_beside = 600;  // wider trays stand one above the other
constexpr int tray_gap = 32;

// A large tray gets smaller cells, but they stay large enough for the names to be legible when the
// viewer zooms in.
constexpr Zoom picture_zoom{.preferred_side = 1200, .smallest_cell = 8, .largest_cell = 56};

}  // namespace

void write_picture(Writer& out, const Report& report) {
  const Size tray = pixels_for(report.puzzle.size(), picture_zoom);
  const Box start{SvgDocument::margin, SvgDocument::heading_height,
                  std::max(tray.width, 2 * tray_gap), SvgDocument::label_height + tray.height};
  Box goal = start;
  if (report.has_goal && tray.width <= widest_beside) {
    goal.x += start.width + tray_gap;
  } else if (report.has_goal) {
    goal.y += start.height + tray_gap / 2;
  }

  const Scene scene(report.puzzle);
  SvgDocument document(out, heading_of(report), scene,
                       {goal.y + goal.height + SvgDocument::margin,
                        std::max(narrowest_document, goal.x + goal.width + SvgDocument::margin)});
  document.write_start(start);
  if (report.has_goal) document.write_goal(goal);
  document.finish();
}

// The storyboard

namespace {

constexpr Size printed_page{1040, 720};  // as in page/document.css
constexpr int frame_gap = 14;
constexpr int caption_line = 14;

// A tray with a longer side or more pieces than these is shown in close-ups.
constexpr int longest_whole_side = 20;
constexpr std::size_t most_whole_pieces = 64;
constexpr int close_up_side = 5;

// The storyboard stops when it reaches either of these limits.
constexpr std::size_t most_frames = 2000;
constexpr std::size_t most_names = 100'000;  // in all frames together

bool needs_close_ups(const Puzzle& puzzle) {
  const Size tray = puzzle.size();
  return std::max(tray.height, tray.width) > longest_whole_side ||
         puzzle.pieces.size() > most_whole_pieces;
}

// Returns a square window around all the cells that the move passes over, clipped to the tray.
Window close_up(const Puzzle& puzzle, const Rectangle& bounds, const PlayedMove& played) {
  Cell at = played.move.from + bounds.corner;
  Cell low = at;
  Cell high = at;
  for (const Leg& leg : played.route) {
    at = at + leg.offset() * static_cast<int>(1 + played.pushed.size());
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

// Returns the window of each frame, for as many moves as the limits allow.
std::vector<Window> plan_frames(const Scene& scene, std::span<const PlayedMove> moves) {
  std::vector<Sprite> pieces = scene.pieces;
  std::vector<Window> windows;
  std::size_t names = 0;
  for (const PlayedMove& played : moves) {
    if (windows.size() == most_frames || names > most_names) break;
    const Sprite& moved = pieces[scene.rank_of(played.piece)];
    scene.shift(pieces, played, played.move.to - played.move.from);
    windows.push_back(needs_close_ups(scene.puzzle)
                          ? close_up(scene.puzzle, scene.shape_of(moved).bounds, played)
                          : whole_tray(scene));
    for (const Sprite& piece : pieces) {
      if (shows(windows.back(), scene, piece)) names += scene.shape_of(piece).label_boxes.size();
    }
  }
  return windows;
}

// The positions of the frames. A printed page holds a whole number of rows, and the first few rows
// of the first page are given to the heading, the start and the goal.
class StoryboardLayout {
 public:
  explicit StoryboardLayout(const Puzzle& puzzle) {
    const Size tray = puzzle.size();
    const Size cells = needs_close_ups(puzzle) ? Size{std::min(close_up_side, tray.height),
                                                      std::min(close_up_side, tray.width)}
                                               : tray;
    constexpr int cells_across_page = 30;
    constexpr int fewest_columns = 2;
    constexpr int tallest_frame = 300;
    const int most_columns = needs_close_ups(puzzle) ? 5 : 6;
    const int tallest_overview = needs_close_ups(puzzle) ? 340 : 200;

    columns_ = std::clamp(cells_across_page / cells.width, fewest_columns, most_columns);
    const int frame_height =
        caption_height + height_at(cells, column_pitch() - frame_gap, tallest_frame) + frame_gap;
    // If three quarters of another row would fit, the rows shrink to make room for it.
    rows_per_page_ = (printed_page.height + frame_height / 4) / frame_height;
    const int overview_end = SvgDocument::heading_height + SvgDocument::label_height + frame_gap +
                             height_at(tray, half_width, tallest_overview);
    while (top_of(first_row_) < overview_end) ++first_row_;
  }

  Box start() const {
    return {SvgDocument::margin, SvgDocument::heading_height, half_width,
            top_of(first_row_) - SvgDocument::heading_height - frame_gap};
  }

  Box goal() const {
    return {start().x + half_width + frame_gap, start().y, half_width, start().height};
  }

  // The box of one frame, including its caption.
  Box frame(std::size_t index) const {
    const int row = first_row_ + static_cast<int>(index) / columns_;
    return {SvgDocument::margin + static_cast<int>(index) % columns_ * column_pitch(),
            top_of(row) + frame_gap / 2, column_pitch() - frame_gap,
            top_of(row + 1) - top_of(row) - frame_gap};
  }

  static constexpr int caption_height = 2 * caption_line + 2;
  static constexpr int full_width = printed_page.width - 2 * SvgDocument::margin;

 private:
  static constexpr int half_width = (full_width - frame_gap) / 2;

  static int height_at(Size cells, int width, int most) {
    const Size units = drawing_size(cells);
    return std::min(most, width * units.height / units.width + 1);
  }

  int column_pitch() const { return (full_width + frame_gap) / columns_; }
  int top_of(int row) const { return row * printed_page.height / rows_per_page_; }

  int columns_ = 0;
  int rows_per_page_ = 0;
  int first_row_ = 0;
};

// Writes the move's number, and below it a description such as "b down, left 2". The caption of a
// close-up also says where on the tray the move starts.
void write_caption(SvgDocument& document, const Box& box, std::size_t number, const Scene& scene,
                   std::span<const std::string> names, const PlayedMove& played) {
  constexpr std::size_t longest_caption = 32;
  constexpr int heading_size = 12;
  constexpr int words_size = 11;
  std::string heading = std::to_string(number);
  if (needs_close_ups(scene.puzzle)) {
    const Cell from = played.move.from;
    heading += ", from (" + std::to_string(from.row) + ", " + std::to_string(from.column) + ')';
  }
  std::string words = move_in_words(names, played);
  if (words.size() > longest_caption) {
    const std::string way = played.pushed.empty() ? "" : ' ' + route_in_words(played.route);
    words = words.substr(0, words.rfind(',', longest_caption - 2 * way.size())) + ", ..." + way;
  }
  document.write_text({box.x, box.y, box.width, heading_size}, Emphasis::Bold, heading);
  document.write_text({box.x, box.y + caption_line, box.width, words_size}, Emphasis::Plain, words);
}

}  // namespace

void write_storyboard(Writer& out, const Report& report) {
  const Scene scene(report.puzzle);
  const std::span<const PlayedMove> moves = report.moves();
  const std::vector<Window> windows = plan_frames(scene, moves);
  const StoryboardLayout layout(report.puzzle);
  const Box last = layout.frame(windows.size() - 1);
  const int end = last.y + last.height + frame_gap / 2;
  const bool is_cut_short = windows.size() < moves.size();

  SvgDocument document(out, heading_of(report), scene,
                       {end + (is_cut_short ? 3 * caption_line : 0), printed_page.width});
  document.write_start(layout.start());
  document.write_goal(layout.goal());
  const std::vector<std::string> names = piece_names(report.puzzle);
  std::vector<Sprite> pieces = scene.pieces;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    scene.shift(pieces, moves[i], moves[i].move.to - moves[i].move.from);
    const Box box = layout.frame(i);
    write_caption(document, box, i + 1, scene, names, moves[i]);
    document.write_frame(box.below(StoryboardLayout::caption_height), windows[i], pieces, moves[i]);
  }
  if (is_cut_short) {
    document.write_text(
        {SvgDocument::margin, end + caption_line, StoryboardLayout::full_width, caption_line},
        Emphasis::Bold,
        "The storyboard stops here, " + counted(moves.size() - windows.size(), "move") +
            " short. Use -output html to see them all.");
  }
  document.finish();
}

}  // namespace sliding_block::output
