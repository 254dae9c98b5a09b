#include "input/source.h"

#include <array>
#include <cerrno>
#include <cstring>

#include "input/input_error.h"
#include "system/os.h"
#include "system/utf8.h"

namespace sliding_block {
namespace {

using namespace std::string_view_literals;

// A multiple of every unit, so that no portion ends in the middle of one.
constexpr Bytes portion = kibibytes(16);

constexpr char32_t replacement_character = 0xFFFD;

[[noreturn]] void fail_to_read(std::string_view name) {
  const int error = errno;
  if (error == EISDIR) throw InputError(name, "this is a folder; name a file inside it");
  throw InputError(name, std::string("cannot read it: ") + std::strerror(error));
}

int close_file(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

Source Source::open(const std::string& path) {
  if (path.empty()) throw InputError("''", "the file's name is empty");
  const bool is_standard = path == standard_input;
  Source source(is_standard ? "standard input"sv : path, {});
  source.file_ = {is_standard ? stdin : os::open_to_read(path), close_file};
  if (!source.file_) fail_to_read(path);
  std::setvbuf(source.file_.get(), nullptr, _IONBF, 0);
  return source;
}

bool Source::append_to(std::string& text) {
  std::array<char, portion.count> buffer;
  const std::string_view bytes = read(buffer);
  if (bytes.empty()) return false;
  bytes_read_.count += bytes.size();
  if (!encoding_) encoding_ = detect_encoding(bytes);

  const std::size_t old_size = text.size();
  decode(bytes, text);
  if (text.find('\0', old_size) != std::string::npos || bytes.size() % encoding_->unit != 0) {
    throw InputError(name_, "this is binary data, not text; save it as plain text");
  }
  return true;
}

// By the byte-order mark, or else by the zero byte that every ASCII character has in UTF-16.
Source::Encoding Source::detect_encoding(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv)) return {4, false};
  if (start.starts_with("\0\0\xFE\xFF"sv)) return {4, true};
  if (start.starts_with("\xFF\xFE") || start.find('\0') == 1) return {2, false};
  if (start.starts_with("\xFE\xFF") || start.starts_with('\0')) return {2, true};
  return {};
}

// Fills the buffer unless the input ends first.
std::string_view Source::read(std::span<char> buffer) {
  if (!file_) {
    const std::string_view bytes = unread_.substr(0, buffer.size());
    unread_.remove_prefix(bytes.size());
    return bytes;
  }
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get());
  if (std::ferror(file_.get()) != 0) fail_to_read(name_);
  if (count < buffer.size()) file_.reset();
  return {buffer.data(), count};
}

// Characters past the 16-bit range mean nothing in any format, so they are not kept.
void Source::decode(std::string_view bytes, std::string& text) const {
  const auto [unit, big_endian] = *encoding_;
  if (unit == 1) {
    text += bytes;
    return;
  }
  for (; bytes.size() >= unit; bytes.remove_prefix(unit)) {
    char32_t code = 0;
    for (std::size_t i = 0; i < unit; ++i) {
      code = code << 8 | static_cast<unsigned char>(bytes[big_endian ? i : unit - 1 - i]);
    }
    append_character(text, is_surrogate(code) || code > 0xFFFF ? replacement_character : code);
  }
}

}  // namespace sliding_block
