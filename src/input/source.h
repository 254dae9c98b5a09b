// Text from a file, from standard input or from memory, a portion at a time and always as UTF-8.
// Nothing is read ahead of need, so an endless input costs no more than a long one.
#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "system/bytes.h"

namespace sliding_block {

inline constexpr std::string_view standard_input = "-";

class Source {
 public:
  // The file at this path, or standard input for "-". Throws InputError.
  static Source open(const std::string& path);

  // These bytes, which must outlive the source, as if they were a file of this name.
  Source(std::string_view name, std::string_view bytes) : name_(name), unread_(bytes) {}

  const std::string& name() const { return name_; }
  Bytes bytes_read() const { return bytes_read_; }

  // Appends the next portion; false if there is none. Throws InputError if reading fails or what
  // arrives is not text.
  bool append_to(std::string& text);

 private:
  // Units of one byte are passed on as they are; wider ones are UTF-16 or UTF-32.
  struct Encoding {
    std::size_t unit = 1;
    bool big_endian = false;
  };

  static Encoding detect_encoding(std::string_view start);
  std::string_view read(std::span<char> buffer);
  void decode(std::string_view bytes, std::string& text) const;

  std::string name_;
  std::string_view unread_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
  std::optional<Encoding> encoding_;
  Bytes bytes_read_;
};

}  // namespace sliding_block
