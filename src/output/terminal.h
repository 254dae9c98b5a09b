// The part of the terminal in which an animation is redrawn. It lies in the ordinary flow of lines,
// so the last picture stays when the program has ended.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/ascii_art.h"
#include "output/writer.h"
#include "system/os.h"

namespace sliding_block::output {

// While one lives, the cursor is hidden and long lines are cut off rather than wrapped.
class Screen {
 public:
  explicit Screen(Writer& out);
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  // Replaces the lines shown before.
  void show(const std::vector<std::string>& lines);

 private:
  Writer& out_;
  std::vector<std::string> shown_;
};

// One row of the art, in colour unless NO_COLOR is set.
std::string terminal_line(const AsciiArt& art, int row);

enum class Key : std::uint8_t { Pause, Back, Forward, First, Last, Faster, Slower, Quit };

// Nothing once the time is up, a signal arrives, or a key without a meaning is pressed.
std::optional<Key> read_key(os::Keyboard& keyboard, std::chrono::milliseconds patience);

}  // namespace sliding_block::output
