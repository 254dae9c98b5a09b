// A buffer in front of a file, lighter than a stream: no locale, no start-up cost, and a failed
// write is an exception rather than a flag that nobody reads.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sliding_block {

// Its message reads "cannot write the output: No space left on device".
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Any write may throw WriteError. What has not been flushed when the writer dies is dropped.
class Writer {
 public:
  explicit Writer(std::FILE* file) : file_(file) {}
  explicit Writer(std::string& text) : text_(&text) {}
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

  void flush();

 private:
  void make_room(std::size_t bytes) {
    if (buffer_.size() - used_ < bytes) flush();
  }

  std::FILE* file_ = nullptr;
  std::string* text_ = nullptr;
  std::size_t used_ = 0;
  std::array<char, 1 << 15> buffer_;
};

}  // namespace sliding_block
