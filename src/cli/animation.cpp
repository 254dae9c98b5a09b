#include "cli/animation.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include "output/ascii_art.h"
#include "output/report.h"
#include "system/os.h"

namespace sliding_block::output {
namespace {

// Writing to the terminal

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Returns the escape sequence that selects a colour. The numbers are the entries of the terminal's
// 256-colour palette that are nearest to the colours in page/tray.css.
std::string colour_sequence(std::optional<Colour> colour) {
  constexpr std::array<int, Colour::hues> strong{166, 25, 29, 132, 94};
  constexpr std::array<int, Colour::hues> pale{153, 223, 151, 183, 252};
  if (!colour) return "\033[0;2m";  // outlines, walls and floor are faint
  const char* const bold_white_on = "\033[0;1;38;5;231;48;5;";
  const char* const black_on = "\033[0;38;5;16;48;5;";
  return (colour->is_strong ? bold_white_on : black_on) +
         std::to_string((colour->is_strong ? strong : pale)[colour->hue]) + 'm';
}

// The lines of the terminal in which the animation is redrawn. They are ordinary lines and not the
// terminal's alternate screen, so the last picture stays visible when the program has ended.
class Screen {
 public:
  explicit Screen(Writer& out) : out_(out) { out_ << hide_cursor << disable_wrapping; }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  ~Screen() {
    try {
      out_ << enable_wrapping << show_cursor << '\n';
      out_.flush();
    } catch (const os::WriteError&) {
      // The terminal is gone, so there is nothing to restore.
    }
  }

  // Replaces the lines that were shown before. Each line is overwritten, and only the rest of it is
  // then erased, because erasing it first would flicker.
  void show(const std::vector<std::string>& lines) {
    if (lines == shown_) return;
    if (shown_.size() > 1) out_ << cursor_up(shown_.size() - 1);
    out_ << '\r';
    for (const std::string& line : lines) {
      out_ << line;
      if (&line != &lines.back()) out_ << erase_rest_of_line << "\r\n";
    }
    out_ << erase_rest_of_screen;
    out_.flush();
    shown_ = lines;
  }

 private:
  // ANSI escape sequences.
  static constexpr std::string_view hide_cursor = "\033[?25l";
  static constexpr std::string_view show_cursor = "\033[?25h";
  static constexpr std::string_view disable_wrapping = "\033[?7l";
  static constexpr std::string_view enable_wrapping = "\033[?7h";
  static constexpr std::string_view erase_rest_of_line = "\033[K";
  static constexpr std::string_view erase_rest_of_screen = "\033[J";
  static std::string cursor_up(std::size_t lines) { return "\033[" + std::to_string(lines) + 'A'; }

  Writer& out_;
  std::vector<std::string> shown_;
};

// One row of the drawing, in colour unless the environment variable NO_COLOR is set.
std::string terminal_line(const AsciiArt& art, int row) {
  const bool in_colour = environment("NO_COLOR").empty();
  std::optional<Colour> current;
  std::string line = in_colour ? colour_sequence(current) : "";
  for (int column = 0; column < art.size().width; ++column) {
    const Glyph& glyph = art[{row, column}];
    if (in_colour && glyph.colour != current) line += colour_sequence(current = glyph.colour);
    line += glyph.character;
  }
  return in_colour ? line + "\033[m" : line;
}

// Reading keys

enum class Key : std::uint8_t { Pause, Back, Forward, First, Last, Faster, Slower, Quit };

// A special key sends Escape and then some more bytes, such as "[C" for the right arrow. This reads
// those bytes. If none arrives soon, the user pressed the Escape key itself.
std::string rest_of_sequence(os::Keyboard& keyboard) {
  constexpr std::chrono::milliseconds timeout{50};
  std::string rest;
  while (const std::optional<char> byte = keyboard.read(timeout)) {
    rest += *byte;
    if (rest != "[" && rest != "O" && *byte >= '@') break;
  }
  return rest;
}

// Returns nothing if the time runs out, a signal arrives, or a key without a meaning is pressed.
std::optional<Key> read_key(os::Keyboard& keyboard, std::chrono::milliseconds timeout) {
  static constexpr auto keys = std::to_array<std::pair<std::string_view, Key>>({
      {" ", Key::Pause},        {"q", Key::Quit},        {"Q", Key::Quit},
      {"\033", Key::Quit},      {"+", Key::Faster},      {"=", Key::Faster},
      {"-", Key::Slower},       {"h", Key::Back},        {"\033[D", Key::Back},
      {"\033OD", Key::Back},    {"l", Key::Forward},     {"\033[C", Key::Forward},
      {"\033OC", Key::Forward}, {"g", Key::First},       {"\033[H", Key::First},
      {"\033OH", Key::First},   {"\033[1~", Key::First}, {"G", Key::Last},
      {"\033[F", Key::Last},    {"\033OF", Key::Last},   {"\033[4~", Key::Last},
  });
  const std::optional<char> first = keyboard.read(timeout);
  if (!first) return std::nullopt;
  const std::string typed = *first + (*first == '\033' ? rest_of_sequence(keyboard) : "");
  for (const auto& [bytes, key] : keys) {
    if (typed == bytes) return key;
  }
  return std::nullopt;
}

// Playing the solution

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr int text_lines = 3;  // the headline, the move and the keys
constexpr std::string_view spacing = "    ";

// The size of the window that this scale needs. One column is left free, because erasing the rest
// of a full line would also erase its last character.
Size room_for(const Scene& scene, Scale scale) {
  const Size size = ascii_art_size(scene, scale);
  return {size.height + text_lines, size.width + 1};
}

std::optional<Scale> largest_scale(const Scene& scene, os::TerminalSize terminal) {
  for (const Scale scale : {Scale::Large, Scale::Normal, Scale::Dense}) {
    const Size room = room_for(scene, scale);
    if (room.height <= terminal.rows && room.width <= terminal.columns) return scale;
  }
  return std::nullopt;
}

// Keeps the places of the pieces while a solution is played forwards or backwards.
class Playback {
 public:
  Playback(const Scene& scene, std::span<const PlayedMove> moves)
      : scene_(scene), names_(piece_names(scene.puzzle)), moves_(moves), pieces_(scene.pieces) {}

  std::span<const Sprite> pieces() const { return pieces_; }
  std::size_t moves_begun() const { return begun_; }
  bool is_between_moves() const { return steps_left_.empty(); }
  bool is_at_end() const { return begun_ == moves_.size() && is_between_moves(); }

  // Advances what is moving by one cell. The playback must not be at its end.
  void step() {
    has_undone_ = false;
    if (is_between_moves()) {
      for (const Leg& leg : moves_[begun_++].route) {
        steps_left_.insert(steps_left_.end(), leg.length, leg.direction);
      }
      std::reverse(steps_left_.begin(), steps_left_.end());
    }
    scene_.shift(pieces_, moves_[begun_ - 1], offset_of(steps_left_.back()));
    steps_left_.pop_back();
  }

  // Jumps to the position after `count` moves, or after the last move if there are fewer.
  void seek(std::size_t count) {
    has_undone_ = false;
    while (!is_between_moves()) step();
    const auto jump = [&](const PlayedMove& played, int sign) {
      scene_.shift(pieces_, played, (played.move.to - played.move.from) * sign);
    };
    while (begun_ < std::min(count, moves_.size())) jump(moves_[begun_++], 1);
    while (begun_ > count) jump(moves_[--begun_], -1);
  }

  void undo() {
    if (begun_ == 0) return;
    seek(begun_ - 1);
    has_undone_ = true;
  }

  // Describes the latest move or undo, so that a person can copy it on a real puzzle.
  std::string caption() const {
    std::string place = "Move " + std::to_string(begun_) + " of " + std::to_string(moves_.size());
    if (begun_ == 0) place = "Start";
    if (has_undone_) {
      return place + ". Undoing move " + std::to_string(begun_ + 1) + ", " +
             undoing_in_words(names_, moves_[begun_]);
    }
    if (begun_ == 0) return place;
    return place + ": " + move_in_words(names_, moves_[begun_ - 1]);
  }

 private:
  const Scene& scene_;
  std::vector<std::string> names_;
  std::span<const PlayedMove> moves_;
  std::vector<Sprite> pieces_;
  std::size_t begun_ = 0;  // the number of moves that have been begun
  bool has_undone_ = false;
  std::vector<Direction> steps_left_;  // of the current move, in reverse order
};

class Animation {
 public:
  Animation(Writer& out, const Report& report)
      : report_(report), scene_(report.puzzle), playback_(scene_, report.moves()), screen_(out) {}

  void run() {
    constexpr milliseconds initial_delay{900};  // how long the start is shown
    constexpr int step_speedup = 4;  // the steps within a move follow each other faster than moves
    constexpr milliseconds longest_wait{200};  // so that a new window size is soon noticed
    Clock::time_point due = Clock::now() + initial_delay;
    while (!is_over() && draw()) {
      const auto left = std::chrono::ceil<milliseconds>(due - Clock::now());
      const milliseconds wait = is_paused_ ? longest_wait : std::clamp(left, {}, longest_wait);
      if (const std::optional<Key> key = read_key(keyboard_, wait)) {
        handle_key(*key);
      } else if (!is_paused_ && Clock::now() >= due) {
        playback_.step();
        due =
            Clock::now() + (playback_.is_between_moves() ? move_time_ : move_time_ / step_speedup);
      }
    }
    draw();
  }

 private:
  bool is_over() const {
    return has_quit_ || os::was_interrupted() || (!is_paused_ && playback_.is_at_end());
  }

  void handle_key(Key key) {
    constexpr milliseconds fastest{5};
    constexpr milliseconds slowest{2560};
    const std::size_t begun = playback_.moves_begun();
    switch (key) {
      case Key::Pause:
        playback_.seek(begun);
        is_paused_ = !is_paused_;
        break;
      case Key::Back:
        is_paused_ = true;
        playback_.undo();
        break;
      case Key::Forward: pause_at(begun + 1); break;
      case Key::First: pause_at(0); break;
      case Key::Last: pause_at(report_.moves().size()); break;
      case Key::Faster: move_time_ = std::max(move_time_ / 2, fastest); break;
      case Key::Slower: move_time_ = std::min(move_time_ * 2, slowest); break;
      case Key::Quit: has_quit_ = true; break;
    }
  }

  void pause_at(std::size_t count) {
    is_paused_ = true;
    playback_.seek(count);
  }

  // Returns false if the terminal is gone.
  bool draw() {
    const std::optional<os::TerminalSize> terminal = os::terminal_size(os::Stream::Output);
    if (!terminal) return false;
    std::vector<std::string> lines{"The window is too small for the tray."};
    if (const std::optional<Scale> scale = largest_scale(scene_, *terminal)) {
      lines = tray_lines(*scale, terminal->columns);
      lines.insert(lines.begin(), headline_);
      lines.push_back(playback_.caption() + (is_paused_ && !is_over() ? " (paused)" : ""));
      if (keyboard_.is_present() && !is_over()) {
        lines.push_back(std::string("q quit  space ") + (is_paused_ ? "play " : "pause") +
                        "  arrows step  +/- speed  home/end jump");
      }
    }
    screen_.show(lines);
    return true;
  }

  // Draws the current position, with the goal beside it if there is room.
  std::vector<std::string> tray_lines(Scale scale, int columns) const {
    constexpr std::string_view label = " Goal";
    const AsciiArt tray = ascii_art(scene_, playback_.pieces(), scale);
    std::vector<std::string> lines(tray.size().height);
    for (int row = 0; row < tray.size().height; ++row) lines[row] = terminal_line(tray, row);

    const Scale goal_scale = std::max(scale, Scale::Normal);
    const AsciiArt goal = goal_art(scene_, goal_scale);
    const int width = tray.size().width + goal.size().width;
    if (width + static_cast<int>(spacing.size() + label.size()) >= columns) return lines;
    for (int row = 0; row < goal.size().height; ++row) {
      lines[row].append(spacing).append(terminal_line(goal, row));
    }
    lines.front() += label;
    return lines;
  }

  const Report& report_;
  Scene scene_;
  std::string headline_ = joined(headline_of(report_), choices_in_brief(report_.puzzle));
  Playback playback_;
  // The keyboard and the screen change the terminal's settings. The guard is declared before them,
  // so that no signal can end the process until they have restored those settings.
  os::InterruptGuard guard_{os::Interrupts::All};
  os::Keyboard keyboard_;
  Screen screen_;
  milliseconds move_time_{320};
  bool is_paused_ = false;
  bool has_quit_ = false;
};

}  // namespace

std::optional<std::string> obstacle_to_animation(const Puzzle& puzzle) {
  const std::optional<os::TerminalSize> terminal = os::terminal_size(os::Stream::Output);
  if (!terminal) return "-animate needs a terminal, and standard output is not one";
  if (!os::takes_escape_sequences(os::Stream::Output))
    return "-animate cannot draw on a terminal with TERM=dumb, or on an old console";

  const Scene scene(puzzle);
  if (largest_scale(scene, *terminal)) return std::nullopt;
  const Size room = room_for(scene, Scale::Dense);
  return "-animate needs " + counted(room.width, "column") + " and " +
         counted(room.height, "line") + " for this tray, but the terminal has " +
         counted(terminal->columns, "column") + " and " + counted(terminal->rows, "line");
}

void play_animation(Writer& out, const Report& report) { Animation(out, report).run(); }

}  // namespace sliding_block::output
