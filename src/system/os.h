// Every call to the operating system that the standard library does not offer. Each platform has
// a file of its own behind it: see platform.h.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "system/bytes.h"

namespace sliding_block::os {

// The program and its files

// Makes the standard streams pass bytes as they are, and returns the arguments after the program's
// name, in UTF-8.
std::vector<std::string> begin_program(int argc, const char* const* argv);

// As std::fopen, for such a name.
std::FILE* open_to_read(const std::string& path);

// Creates the file, and fails if it exists.
std::FILE* open_new(const std::string& path);

// Such a name, as the standard library takes it.
inline std::filesystem::path path_of(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

// As std::fread, but from a pipe or a terminal it returns as soon as some bytes have arrived. The
// result is 0 at the end of the file, and nothing after an error, which errno then names.
std::optional<std::size_t> read_some(std::FILE* file, std::span<char> buffer);

// Whether `read_some` would have to wait for longer than this. False where that cannot be known.
bool is_silent_for(std::FILE* file, std::chrono::milliseconds patience);

// Its message is, for example, "cannot write the output: No space left on device".
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Writes to standard output, and flushes it. Throws WriteError.
void print(std::string_view text);

// The path without its folders.
std::string name_in(const std::string& path);

// Memory and cores

// The least of physical memory, the container's limit and the limits on the address space.
Bytes usable_memory();
std::optional<Bytes> resident_memory();  // where the system tells it
Bytes peak_memory();

// The resident memory, or where that cannot be known, the most that it has been.
Bytes memory_held();

unsigned usable_cores();

// The least that the program's first thread can count on.
Bytes stack_size();

// Memory is mapped in whole pages, which have up to 64 KiB on some systems.
Bytes page_size();

// Huge pages, where they are offered, make a large table quicker to reach into.
enum class PageSize : std::uint8_t { Small, Huge };

// To map and unmap less than this costs more than to use it, and interrupts every other thread.
inline constexpr Bytes largest_on_heap = kibibytes(96);

// Zeroed memory. Unless it is that small, it returns to the system the moment it is released.
// Throws std::bad_alloc.
void* allocate_pages(Bytes size, PageSize wish);
void release_pages(void* pages, Bytes size) noexcept;

// Gives back the whole pages within a part of such memory that will not be read again. Where
// that cannot be done, it does nothing.
bool can_discard_pages();
void discard_pages(void* start, Bytes size) noexcept;

// Where each thread would get a heap of its own, this makes them share one. They then wait for each
// other, but what one has freed can serve the others. Call it before any thread starts.
void use_one_heap();

// Gives back what the heap holds free, where it can be asked to.
void trim_heap();

// A file of which threads may read and write different parts at once. Every failure throws
// std::system_error.
class File {
 public:
  // A file in TMPDIR, or else in a folder on disk, that cannot outlive the process.
  File();

  // Makes the file if it is missing.
  explicit File(const std::string& path);

  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  void write(std::uint64_t offset, std::span<const std::byte> bytes);
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;

  // Returns once what has been written would survive a power cut.
  void flush();

 private:
  struct Handle;
  std::unique_ptr<Handle> handle_;
  std::string name_;  // for messages
};

// Only one of these can hold a path at a time, among all processes of all machines that share its
// file system. The lock is a file, which is removed with it. However the process ends, the lock
// ends too. Throws std::system_error.
class FileLock {
 public:
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  // False if another one holds it.
  bool is_held() const { return handle_ != nullptr; }

 private:
  struct Handle;
  std::unique_ptr<Handle> handle_;
};

// These two return once the names in the folder, or what has been written to standard output, would
// survive a power cut. They do nothing for a pipe or a terminal, or where the system has no such
// call. They throw std::system_error.
void flush_folder(const std::filesystem::path& folder);
void flush_standard_output();

// Renames a file, in one step, onto one that may exist. Throws std::system_error.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

// Signals

// Ctrl-C and the requests to terminate; or SIGQUIT too, which is otherwise the way to end at once.
enum class Interrupts : std::uint8_t { Requests, All };

// While one lives, they are recorded instead of ending the process.
class InterruptGuard {
 public:
  explicit InterruptGuard(Interrupts which = Interrupts::Requests);
  ~InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;

 private:
  Interrupts which_;
};

// Is set once such a signal has arrived.
const std::atomic<bool>& interrupt_flag();

inline bool was_interrupted() { return interrupt_flag(); }
void forget_interrupt();

// Ends the process as the recorded signal would have, so that the shell sees the usual status.
[[noreturn]] void die_of_interrupt();

// The terminal

enum class Stream : std::uint8_t { Input, Output, Error };

struct TerminalSize {
  int rows = 0;
  int columns = 0;
};

// Nothing if the stream is not a terminal.
std::optional<TerminalSize> terminal_size(Stream stream);

// Whether it is a terminal that can move its cursor.
bool takes_escape_sequences(Stream stream);

std::string_view end_of_input_keys();

// While one lives, the controlling terminal hands over each key at once and echoes none.
class Keyboard {
 public:
  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // False where there is no keyboard to read; `read` then only waits.
  bool is_present() const { return saved_ != nullptr; }

  // The next byte typed, or nothing once the time is up or a signal arrives.
  std::optional<char> read(std::chrono::milliseconds patience);

 private:
  struct Saved;
  std::unique_ptr<Saved> saved_;
};

// What each platform's file supplies to os.cpp

std::vector<int> signals_of(Interrupts which);
void die_of(int signal);  // or return, where the shell could not tell that it did
bool enable_escape_sequences(Stream stream);

}  // namespace sliding_block::os
