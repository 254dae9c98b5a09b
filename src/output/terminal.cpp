#include "output/terminal.h"

#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace sliding_block::output {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The nearest that 256 colours come to page/tray.css.
std::string colour_of(std::optional<Colour> colour) {
  constexpr std::array<int, Colour::hues> strong{166, 25, 29, 132, 94};
  constexpr std::array<int, Colour::hues> pale{153, 223, 151, 183, 252};
  if (!colour) return "\033[0;2m";  // outlines, walls and floor are faint
  return (colour->is_strong ? "\033[0;1;38;5;231;48;5;" : "\033[0;38;5;16;48;5;") +
         std::to_string((colour->is_strong ? strong : pale)[colour->hue]) + 'm';
}

// What follows an Escape at once: "[C" for the right arrow, say, and nothing for Escape itself.
std::string rest_of_sequence(os::Keyboard& keyboard) {
  constexpr std::chrono::milliseconds patience{50};
  std::string rest;
  while (const std::optional<char> byte = keyboard.read(patience)) {
    rest += *byte;
    if (rest != "[" && rest != "O" && *byte >= '@') break;
  }
  return rest;
}

}  // namespace

Screen::Screen(Writer& out) : out_(out) { out_ << "\033[?25l\033[?7l"; }

Screen::~Screen() {
  try {
    out_ << "\033[?7h\033[?25h\n";
    out_.flush();
  } catch (const WriteError&) {
    // The terminal is gone, so there is nothing to restore.
  }
}

// Lines are erased after their text rather than before, which would flicker.
void Screen::show(const std::vector<std::string>& lines) {
  if (lines == shown_) return;
  if (shown_.size() > 1) out_ << "\033[" << shown_.size() - 1 << 'A';
  std::string_view separator = "\r";
  for (const std::string& line : lines) {
    out_ << separator << line;
    separator = "\033[K\r\n";
  }
  out_ << "\033[J";
  out_.flush();
  shown_ = lines;
}

std::string terminal_line(const AsciiArt& art, int row) {
  const bool in_colour = environment("NO_COLOR").empty();
  std::optional<Colour> pen;
  std::string line = in_colour ? colour_of(pen) : "";
  for (int column = 0; column < art.size().width; ++column) {
    const Glyph& glyph = art[{row, column}];
    if (in_colour && glyph.colour != pen) line += colour_of(pen = glyph.colour);
    line += glyph.character;
  }
  return in_colour ? line + "\033[m" : line;
}

std::optional<Key> read_key(os::Keyboard& keyboard, std::chrono::milliseconds patience) {
  static constexpr auto keys = std::to_array<std::pair<std::string_view, Key>>({
      {" ", Key::Pause},        {"q", Key::Quit},        {"Q", Key::Quit},
      {"\033", Key::Quit},      {"+", Key::Faster},      {"=", Key::Faster},
      {"-", Key::Slower},       {"h", Key::Back},        {"\033[D", Key::Back},
      {"\033OD", Key::Back},    {"l", Key::Forward},     {"\033[C", Key::Forward},
      {"\033OC", Key::Forward}, {"g", Key::First},       {"\033[H", Key::First},
      {"\033OH", Key::First},   {"\033[1~", Key::First}, {"G", Key::Last},
      {"\033[F", Key::Last},    {"\033OF", Key::Last},   {"\033[4~", Key::Last},
  });
  const std::optional<char> first = keyboard.read(patience);
  if (!first) return std::nullopt;
  const std::string typed = *first + (*first == '\033' ? rest_of_sequence(keyboard) : "");
  for (const auto& [bytes, key] : keys) {
    if (typed == bytes) return key;
  }
  return std::nullopt;
}

}  // namespace sliding_block::output
