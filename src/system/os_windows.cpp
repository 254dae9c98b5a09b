// Windows without Cygwin. Names are UTF-8 everywhere else in the program, and UTF-16 here.
#include "system/platform.h"

#ifdef SLIDING_BLOCK_WINDOWS

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <new>
#include <system_error>
#include <thread>

#include "system/os.h"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#define PSAPI_VERSION 2  // which needs no library of its own
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
// These two need the one above.
#include <psapi.h>
#include <shellapi.h>

namespace sliding_block::os {
namespace {

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

std::wstring to_utf16(std::string_view bytes) {
  std::wstring text(bytes.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, bytes.data(), static_cast<int>(bytes.size()),
                                  text.data(), static_cast<int>(text.size())));
  return text;
}

HANDLE handle_of(Stream stream) {
  constexpr std::array names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return GetStdHandle(names[static_cast<std::size_t>(stream)]);
}

std::optional<DWORD> console_mode(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 ? std::optional(mode) : std::nullopt;
}

UINT first_code_page = 0;  // of the console, which outlives the process

void restore_code_page() {
  if (first_code_page != 0) SetConsoleOutputCP(first_code_page);
}

PROCESS_MEMORY_COUNTERS memory_counters() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

std::wstring temporary_folder() {
  const wchar_t* const chosen = _wgetenv(L"TMPDIR");
  if (chosen != nullptr && *chosen != L'\0') return chosen;
  std::array<wchar_t, MAX_PATH + 1> folder{};
  GetTempPathW(folder.size(), folder.data());
  return folder.data();
}

[[noreturn]] void fail_to(const char* verb, const std::string& name) {
  const DWORD error = GetLastError();
  throw std::system_error(static_cast<int>(error), std::system_category(),
                          std::string("cannot ") + verb + ' ' + name);
}

// Repeats a `ReadFile` or `WriteFile` until all the bytes have moved.
template <class Byte, class Call>
bool transfer(HANDLE file, std::uint64_t offset, std::span<Byte> bytes, Call call) {
  while (!bytes.empty()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    const auto size = static_cast<DWORD>(std::min(bytes.size(), mebibytes(16).count));
    DWORD done = 0;
    if (call(file, bytes.data(), size, &done, &place) == 0 || done == 0) return false;
    offset += done;
    bytes = bytes.subspan(done);
  }
  return true;
}

std::wstring in_upper_case(std::wstring_view text) {
  std::wstring upper(text);
  CharUpperBuffW(upper.data(), static_cast<DWORD>(upper.size()));
  return upper;
}

// In the pattern, * stands for any characters and ? for one. After a mismatch it is enough to let
// the latest * take one more character.
bool matches_wildcards(std::wstring_view pattern, std::wstring_view name) {
  std::optional<std::wstring_view> after_star;
  std::wstring_view name_after_star;
  while (!name.empty()) {
    if (pattern.starts_with(L'*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      name_after_star = name;
    } else if (pattern.starts_with(L'?') || pattern.starts_with(name.front())) {
      pattern.remove_prefix(1);
      name.remove_prefix(1);
    } else if (after_star) {
      name_after_star.remove_prefix(1);
      pattern = *after_star;
      name = name_after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of(L'*') == std::wstring_view::npos;
}

// The shells of Windows leave wildcards to the program. As a POSIX shell does, this gives the
// matching names in order, without those that begin with a dot unless the pattern does, or else the
// word itself. Only the last part of a path may have wildcards. No file's name can contain one, so
// it does not matter whether the word was quoted.
std::vector<std::string> expand_wildcards(const std::wstring& word) {
  const std::size_t name_start = word.find_last_of(L"\\/:") + 1;  // 0 if there is no folder
  const std::wstring_view pattern = std::wstring_view(word).substr(name_start);
  if (pattern.find_first_of(L"*?") == std::wstring_view::npos) return {to_utf8(word)};

  // The system's own matching would also take a.txt~ for *.txt, by its short name A~1.TXT.
  const std::wstring folder = word.substr(0, name_start);
  std::vector<std::string> paths;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW((folder + L'*').c_str(), &entry);
  if (search != INVALID_HANDLE_VALUE) {
    do {
      const std::wstring name = entry.cFileName;
      const bool is_hidden = name.starts_with(L'.') && !pattern.starts_with(L'.');
      if (!is_hidden && matches_wildcards(in_upper_case(pattern), in_upper_case(name)))
        paths.push_back(to_utf8(folder + name));
    } while (FindNextFileW(search, &entry) != 0);
    FindClose(search);
  }
  if (paths.empty()) return {to_utf8(word)};
  std::sort(paths.begin(), paths.end());
  return paths;
}

// What a terminal would send for the key.
std::string bytes_of(const KEY_EVENT_RECORD& key) {
  switch (key.wVirtualKeyCode) {
    case VK_LEFT: return "\033[D";
    case VK_RIGHT: return "\033[C";
    case VK_HOME: return "\033[H";
    case VK_END: return "\033[F";
    default: return key.uChar.UnicodeChar != 0 ? to_utf8({&key.uChar.UnicodeChar, 1}) : "";
  }
}

}  // namespace

// `argv` has lost the characters that the system's code page lacks. What is typed at a console
// stays text, so that Ctrl-Z can end it.
std::vector<std::string> begin_program(int /*argc*/, const char* const* /*argv*/) {
  if (!console_mode(Stream::Input)) _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  if (console_mode(Stream::Output) || console_mode(Stream::Error)) {
    first_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restore_code_page);
  }

  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  if (words == nullptr) throw std::bad_alloc();
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    for (std::string& argument : expand_wildcards(words[i]))
      arguments.push_back(std::move(argument));
  }
  LocalFree(words);
  return arguments;
}

std::FILE* open_to_read(const std::string& path) {
  const std::wstring name = to_utf16(path);
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
    return _wfopen(name.c_str(), L"rb");
  errno = EISDIR;
  return nullptr;
}

// The C library that MinGW uses by default does not know the mode "x".
std::FILE* open_new(const std::string& path) {
  const int file = _wopen(to_utf16(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                          _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

std::optional<std::size_t> read_some(std::FILE* file, std::span<char> buffer) {
  const int count = _read(_fileno(file), buffer.data(), static_cast<unsigned>(buffer.size()));
  return count < 0 ? std::nullopt : std::optional<std::size_t>(count);
}

// A pipe cannot be waited for, only looked into. The look fails once the writer has closed it.
bool is_silent_for(std::FILE* file, std::chrono::milliseconds patience) {
  const auto is_empty_pipe = [handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)))] {
    DWORD waiting = 0;
    return PeekNamedPipe(handle, nullptr, 0, nullptr, &waiting, nullptr) != 0 && waiting == 0;
  };
  if (is_empty_pipe()) std::this_thread::sleep_for(patience);
  return is_empty_pipe();
}

Bytes usable_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  if (GlobalMemoryStatusEx(&status) == 0) return mebibytes(2048);
  return {static_cast<std::size_t>(std::min(status.ullTotalPhys, status.ullTotalVirtual))};
}

std::optional<Bytes> resident_memory() { return Bytes{memory_counters().WorkingSetSize}; }
Bytes stack_size() { return mebibytes(1); }
Bytes page_size() { return kibibytes(4); }
Bytes peak_memory() { return {memory_counters().PeakWorkingSetSize}; }
unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

// Huge pages need a privilege that hardly anyone has.
void* allocate_pages(Bytes size, PageSize /*wish*/) {
  void* const pages =
      size <= largest_on_heap
          ? std::calloc(size.count, 1)
          : VirtualAlloc(nullptr, size.count, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (pages == nullptr) throw std::bad_alloc();
  return pages;
}

void release_pages(void* pages, Bytes size) noexcept {
  if (size <= largest_on_heap) return std::free(pages);
  VirtualFree(pages, 0, MEM_RELEASE);
}

bool can_discard_pages() { return true; }

void discard_pages(void* start, Bytes size) noexcept {
  constexpr std::size_t page = 4096;
  if (std::align(page, page, start, size.count) == nullptr) return;
  VirtualFree(start, size.count - size.count % page, MEM_DECOMMIT);
}

void use_one_heap() {}
void trim_heap() { HeapCompact(GetProcessHeap(), 0); }

struct File::Handle {
  HANDLE file = INVALID_HANDLE_VALUE;
};

// The system deletes it when it is closed, however the process ends.
File::File()
    : handle_(std::make_unique<Handle>()),
      name_("a temporary file in " + to_utf8(temporary_folder())) {
  const std::wstring stem =
      temporary_folder() + L"\\sliding_block." + std::to_wstring(GetCurrentProcessId()) + L'.';
  for (int number = 0; handle_->file == INVALID_HANDLE_VALUE; ++number) {
    if (number > 0 && GetLastError() != ERROR_FILE_EXISTS) fail_to("create", name_);
    const std::wstring name = stem + std::to_wstring(number);
    handle_->file = CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  }
}

File::File(const std::string& path) : handle_(std::make_unique<Handle>()), name_(path) {
  handle_->file = CreateFileW(to_utf16(path).c_str(), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_ALWAYS, 0, nullptr);
  if (handle_->file == INVALID_HANDLE_VALUE) fail_to("open", name_);
}

File::~File() { CloseHandle(handle_->file); }

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  if (!transfer(handle_->file, offset, bytes, WriteFile)) fail_to("write", name_);
}

void File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  if (!transfer(handle_->file, offset, bytes, ReadFile)) fail_to("read", name_);
}

void File::flush() {
  if (FlushFileBuffers(handle_->file) == 0) fail_to("write", name_);
}

struct FileLock::Handle {
  HANDLE file;
};

// No other process may open the file, and the system deletes it when it is closed.
FileLock::FileLock(const std::string& path) {
  HANDLE file = CreateFileW(to_utf16(path).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                            FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file != INVALID_HANDLE_VALUE) {
    handle_ = std::make_unique<Handle>(Handle{file});
  } else if (GetLastError() != ERROR_SHARING_VIOLATION) {
    fail_to("lock", path);
  }
}

FileLock::~FileLock() {
  if (handle_) CloseHandle(handle_->file);
}

// Windows has no call for this. Its file system keeps a journal of the names.
void flush_folder(const std::filesystem::path& /*folder*/) {}

void flush_standard_output() {
  const HANDLE output = handle_of(Stream::Output);
  if (GetFileType(output) == FILE_TYPE_DISK && FlushFileBuffers(output) == 0)
    fail_to("write", "the output");
}

// A virus scanner opens each new file for a moment, and meanwhile the file cannot be renamed.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  constexpr int most_tries = 100;
  constexpr std::chrono::milliseconds pause{50};
  constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), how) == 0; ++tries) {
    const bool is_held_up =
        GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    if (!is_held_up || tries == most_tries) fail_to("replace", to_utf8(to.native()));
    std::this_thread::sleep_for(pause);
  }
}

std::vector<int> signals_of(Interrupts which) {
  if (which == Interrupts::Requests) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGBREAK};
}

// To raise it would exit with 3, which means something else.
void die_of(int /*signal*/) { restore_code_page(); }

std::string_view end_of_input_keys() { return "Ctrl-Z and Enter"; }

// Consoles take them from Windows 10 on.
bool enable_escape_sequences(Stream stream) {
  const std::optional<DWORD> mode = console_mode(stream);
  return mode && SetConsoleMode(handle_of(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::optional<TerminalSize> terminal_size(Stream stream) {
  if (!console_mode(stream)) return std::nullopt;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) return TerminalSize{24, 80};
  const SMALL_RECT window = screen.srWindow;
  return TerminalSize{window.Bottom - window.Top + 1, window.Right - window.Left + 1};
}

// Keys are read as events, which nothing echoes, so the console's mode can stay as it is.
struct Keyboard::Saved {
  HANDLE console;
  std::string unread{};
};

Keyboard::Keyboard() {
  const HANDLE console =
      CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (console != INVALID_HANDLE_VALUE) saved_ = std::make_unique<Saved>(Saved{console});
}

Keyboard::~Keyboard() {
  if (!saved_) return;
  FlushConsoleInputBuffer(saved_->console);
  CloseHandle(saved_->console);
}

std::optional<char> Keyboard::read(std::chrono::milliseconds patience) {
  if (!saved_) {
    std::this_thread::sleep_for(patience);
    return std::nullopt;
  }
  std::string& unread = saved_->unread;
  if (unread.empty() &&
      WaitForSingleObject(saved_->console, static_cast<DWORD>(patience.count())) == WAIT_OBJECT_0) {
    INPUT_RECORD event{};
    DWORD count = 0;
    if (ReadConsoleInputW(saved_->console, &event, 1, &count) != 0 && count == 1 &&
        event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0) {
      unread = bytes_of(event.Event.KeyEvent);
    }
  }
  if (unread.empty()) return std::nullopt;
  const char byte = unread.front();
  unread.erase(0, 1);
  return byte;
}

}  // namespace sliding_block::os

#endif
