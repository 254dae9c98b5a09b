#include "input/line_reader.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <span>

#include "input/input_error.h"
#include "system/os.h"
#include "system/text.h"

namespace sliding_block {

// Decoding bytes

namespace {

using namespace std::string_view_literals;

// This is a multiple of the size of every code unit, so a full chunk ends with a whole one.
constexpr Bytes chunk_size = kibibytes(16);

constexpr char32_t replacement_character = 0xFFFD;

[[noreturn]] void fail_to_read(std::string_view name) {
  const int error = errno;
  if (error == EISDIR) throw InputError(name, "this is a folder; name a file inside it");
  throw InputError(name, std::string("cannot read it: ") + std::strerror(error));
}

int close_file(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

Source Source::open(const Input& input) {
  const std::string& path = input.name;
  if (input.text) return {path, *input.text};
  if (path.empty()) throw InputError("''", "the file's name is empty");
  const bool is_standard = path == standard_input;
  Source source(is_standard ? "standard input"sv : path, {});
  source.file_ = {is_standard ? stdin : os::open_to_read(path), close_file};
  if (!source.file_) fail_to_read(path);
  return source;
}

bool Source::append_to(std::string& text) {
  std::array<char, chunk_size.count> buffer;
  const std::string_view bytes = read(buffer);
  if (bytes.empty()) return false;
  bytes_read_.count += bytes.size();

  const std::size_t old_size = text.size();
  decode(bytes, text);
  if (text.find('\0', old_size) != std::string::npos || bytes.size() % encoding_->unit != 0) {
    throw InputError(name_, "this is binary data, not text; save it as plain text");
  }
  return true;
}

// Recognises the encoding by its byte-order mark, or else by the zero byte that every ASCII
// character has in UTF-16.
Source::Encoding Source::detect_encoding(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv)) return {4, false};
  if (start.starts_with("\0\0\xFE\xFF"sv)) return {4, true};
  if (start.starts_with("\xFF\xFE") || start.find('\0') == 1) return {2, false};
  if (start.starts_with("\xFE\xFF") || start.starts_with('\0')) return {2, true};
  return {};
}

// Takes what has arrived. It waits for more only to see the encoding, or to complete a code unit.
std::string_view Source::read(std::span<char> buffer) {
  constexpr std::size_t longest_mark = 4;
  std::size_t count = unread_.copy(buffer.data(), buffer.size());
  unread_.remove_prefix(count);
  while (file_ && (count == 0 || !encoding_ || count % encoding_->unit != 0)) {
    const std::optional<std::size_t> more = os::read_some(file_.get(), buffer.subspan(count));
    if (!more) fail_to_read(name_);
    if (*more == 0) file_.reset();
    count += *more;
    if (!encoding_ && count >= longest_mark) encoding_ = detect_encoding({buffer.data(), count});
  }
  if (!encoding_) encoding_ = detect_encoding({buffer.data(), count});
  return {buffer.data(), count};
}

bool Source::is_silent_for(std::chrono::milliseconds patience) const {
  return file_ && os::is_silent_for(file_.get(), patience);
}

// No format gives a meaning to characters beyond U+FFFF, so they become the replacement character.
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

// Splitting text into lines

namespace {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Printable ASCII that cannot begin a comment. Most lines have only such characters, and need not
// be normalised.
constexpr bool is_ordinary(char c) { return c >= ' ' && c <= '~' && c != '/'; }

// Tabs, and the non-breaking and typographic spaces of Unicode.
constexpr bool is_space(char32_t code) {
  return code == '\t' || code == '\v' || code == '\f' || code == 0xA0 ||
         (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x205F || code == 0x3000;
}

// The byte-order mark, the characters of zero width, and the end-of-file mark of DOS.
constexpr bool is_invisible(char32_t code) {
  return code == 0xFEFF || (code >= 0x200B && code <= 0x200F) || code == 0x2060 || code == 0x1A;
}

// Removes the comment and the invisible characters, and turns every kind of space into ' '. It
// works in place.
std::string_view normalise(std::span<char> line) {
  std::string_view rest(line.data(), line.size());
  std::size_t length = 0;
  while (!rest.empty() && !rest.starts_with("//")) {
    // A byte that is not UTF-8 is taken as Latin-1, whose non-breaking space has the same code.
    const Character character =
        first_character(rest).value_or(Character{static_cast<unsigned char>(rest.front()), 1});
    if (is_space(character.code)) {
      line[length++] = ' ';
    } else if (!is_invisible(character.code)) {
      for (const char byte : rest.substr(0, character.length)) line[length++] = byte;
    }
    rest.remove_prefix(character.length);
  }
  return {line.data(), length};
}

// A line of backticks is often copied along with a puzzle from a web page.
bool is_markdown_fence(std::string_view text) { return text.starts_with("```"); }

}  // namespace

std::optional<Line> LineReader::next() {
  if (!put_back_.empty()) return std::exchange(put_back_, put_back_.subspan(1)).front();
  const std::int64_t first_uncommented = line_count_ - comment_count_;
  for (Caption above{}; start_ < buffer_.size() || read_more();) {
    const std::int64_t blanks = line_count_ - comment_count_ - first_uncommented;
    Line line = take_line();
    line.blanks_above = blanks;
    above = line.caption = line.caption != Caption::None ? line.caption : above;
    if (!line.text.empty() && !is_markdown_fence(line.text)) return line;
  }
  return std::nullopt;
}

std::optional<Line> LineReader::next_verbatim() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  for (const std::int64_t before = line_count_; start_ < buffer_.size() || read_more();) {
    const std::span<char> raw = take_raw_line().text;
    std::string_view text(raw.data(), raw.size());
    if (before == 0 && text.starts_with(byte_order_mark))
      text.remove_prefix(byte_order_mark.size());
    if (line_count_ > before) return Line{text, LineNumber{line_count_}};
  }
  return std::nullopt;
}

Line LineReader::take_line() {
  const auto [raw, is_normalised] = take_raw_line();
  std::string_view text(raw.data(), raw.size());
  Line line{.text = {}, .number = LineNumber{line_count_}};
  for (const char c : text) {
    if (!is_separator(c) && c != '\t') break;
    if (c != ' ' && c != '"') ++line.empty_fields;
  }
  if (!is_normalised) {
    if (const std::size_t comment = text.find("//"); comment != std::string_view::npos) {
      ++comment_count_;
      line.caption = caption_in(text.substr(comment));
    }
    text = normalise(raw);
  }
  line.text = trimmed(text);
  line.indent = static_cast<int>(line.text.data() - text.data());
  return line;
}

// Source rejects zero bytes, so the only one in the buffer is the string's terminator. The scan
// uses it as a sentinel, and so needs no other test for the end of the buffer.
LineReader::RawLine LineReader::take_raw_line() {
  std::size_t length = 0;
  bool is_normalised = true;
  for (;;) {
    const char* const line = &buffer_[start_];
    while (is_ordinary(line[length])) ++length;
    if (is_line_end(line[length])) break;
    if (line[length] != '\0') {
      is_normalised = false;
      ++length;
    } else if (!read_more()) {
      buffer_ += '\n';
    }
  }
  char* const line = &buffer_[start_];
  start_ += length + 1;
  const bool completes_crlf = follows_cr_ && line[0] == '\n';
  if (!completes_crlf) ++line_count_;
  follows_cr_ = line[length] == '\r';
  return {{line, length}, is_normalised};
}

// Discards the lines that have been returned, keeps the unfinished one, and appends the next chunk.
bool LineReader::read_more() {
  buffer_.erase(0, std::exchange(start_, 0));
  const bool has_more = source_.append_to(buffer_);
  if (source_.bytes_read().count - size_limit_start_.count > largest_file.count) {
    throw InputError(name(), "longer than the limit of " +
                                 std::to_string(largest_file.count / mebibytes(1).count) + " MiB");
  }
  return has_more;
}

}  // namespace sliding_block
