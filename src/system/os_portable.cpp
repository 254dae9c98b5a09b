// The standard library alone: slower and plainer, but still right.
#include "system/platform.h"

#ifdef SLIDING_BLOCK_PORTABLE

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>

#include "system/os.h"

namespace sliding_block::os {
namespace {

[[noreturn]] void fail_to(const std::string& verb) {
  const int error = errno != 0 ? errno : EIO;
  throw std::system_error(error, std::generic_category(), "cannot " + verb + " a temporary file");
}

// The standard library can neither lock a file nor make it survive a power cut.
[[noreturn]] void refuse_checkpoints() {
  throw std::system_error(std::make_error_code(std::errc::not_supported),
                          "cannot keep a checkpoint on this system");
}

bool seek(std::FILE* file, std::uint64_t offset) {
  return offset <= LONG_MAX && std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0;
}

}  // namespace

std::vector<std::string> begin_program(int argc, const char* const* argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

std::FILE* open_to_read(const std::string& path) { return std::fopen(path.c_str(), "rb"); }
std::FILE* open_new(const std::string& path) { return std::fopen(path.c_str(), "wbx"); }

std::optional<std::size_t> read_some(std::FILE* file, std::span<char> buffer) {
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file);
  return std::ferror(file) != 0 ? std::nullopt : std::optional(count);
}

bool is_silent_for(std::FILE* /*file*/, std::chrono::milliseconds /*patience*/) { return false; }

Bytes usable_memory() { return mebibytes(2048); }
std::optional<Bytes> resident_memory() { return std::nullopt; }
Bytes stack_size() { return mebibytes(1); }
Bytes page_size() { return kibibytes(4); }
Bytes peak_memory() { return {}; }
unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

void* allocate_pages(Bytes size, PageSize /*wish*/) {
  void* pages = std::calloc(size.count, 1);
  if (pages == nullptr) throw std::bad_alloc();
  return pages;
}

void release_pages(void* pages, Bytes /*size*/) noexcept { std::free(pages); }
bool can_discard_pages() { return false; }
void discard_pages(void* /*start*/, Bytes /*size*/) noexcept {}
void use_one_heap() {}
void trim_heap() {}

struct File::Handle {
  std::FILE* file = std::tmpfile();
  std::mutex position;
};

File::File() : handle_(std::make_unique<Handle>()) {
  if (handle_->file == nullptr) fail_to("create");
}

File::File(const std::string& /*path*/) { refuse_checkpoints(); }

File::~File() { std::fclose(handle_->file); }

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  const std::lock_guard lock(handle_->position);
  std::FILE* const file = handle_->file;
  if (!seek(file, offset) || std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() ||
      std::fflush(file) != 0) {
    fail_to("write");
  }
}

void File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  const std::lock_guard lock(handle_->position);
  std::FILE* const file = handle_->file;
  if (!seek(file, offset) || std::fread(bytes.data(), 1, bytes.size(), file) != bytes.size())
    fail_to("read");
}

void File::flush() { refuse_checkpoints(); }

struct FileLock::Handle {};
FileLock::FileLock(const std::string& /*path*/) { refuse_checkpoints(); }
FileLock::~FileLock() = default;
void flush_folder(const std::filesystem::path& /*folder*/) {}
void flush_standard_output() {}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
}

std::vector<int> signals_of(Interrupts /*which*/) { return {SIGINT, SIGTERM}; }

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string_view end_of_input_keys() { return "the end-of-file key"; }
bool enable_escape_sequences(Stream /*stream*/) { return false; }
std::optional<TerminalSize> terminal_size(Stream /*stream*/) { return std::nullopt; }

struct Keyboard::Saved {};
Keyboard::Keyboard() = default;
Keyboard::~Keyboard() = default;

std::optional<char> Keyboard::read(std::chrono::milliseconds patience) {
  std::this_thread::sleep_for(patience);
  return std::nullopt;
}

}  // namespace sliding_block::os

#endif
