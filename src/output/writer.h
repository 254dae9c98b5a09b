// Buffered output. It is used instead of std::ostream because it needs no
// locale, costs nothing at start-up, and reports a failed write by an exception, which cannot be
// overlooked.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "sliding_block.h"

namespace sliding_block {

// Any write may throw what `print` does. The destructor does not flush, so text that has not been
// flushed is lost.
class Writer {
 public:
  explicit Writer(Print print) : print_(std::move(print)) {}
  explicit Writer(std::string& text) : print_([&text](std::string_view part) { text += part; }) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;

  Writer& operator<<(std::string_view text);

  Writer& operator<<(char character) {
    make_room(1);
    buffer_[used_++] = character;
    return *this;
  }

  template <std::integral Number>
  Writer& operator<<(Number number) {
    constexpr std::size_t longest_number = 20;
    make_room(longest_number);
    char* const start = buffer_.data() + used_;
    used_ += std::to_chars(start, start + longest_number, number).ptr - start;
    return *this;
  }

  void flush() { print_({buffer_.data(), std::exchange(used_, 0)}); }

 private:
  static constexpr std::size_t buffer_size = 1 << 15;

  void make_room(std::size_t bytes) {
    if (buffer_.size() - used_ < bytes) flush();
  }

  Print print_;
  std::size_t used_ = 0;
  std::array<char, buffer_size> buffer_;
};

}  // namespace sliding_block
