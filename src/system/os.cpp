#include "system/os.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <new>
#include <string>
#include <system_error>
#include <thread>

#if __has_include(<sys/mman.h>) && !defined(SLIDING_BLOCK_PORTABLE)
#define SLIDING_BLOCK_POSIX 1
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>
#if __has_include(<malloc.h>)
#include <malloc.h>
#endif
#endif

namespace sliding_block::os {
namespace {

std::atomic<int> recorded_signal{0};

#ifdef SLIDING_BLOCK_POSIX
constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};
#else
constexpr std::array interrupts{SIGINT, SIGTERM};
#endif

// A signal that the parent chose to ignore (as `nohup` does) stays ignored.
void handle_interrupts(void (*handler)(int)) {
  for (const int signal : interrupts) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

[[noreturn]] void fail_to(const std::string& verb) {
  const int error = errno != 0 ? errno : EIO;
  throw std::system_error(error, std::generic_category(),
                          "cannot " + verb + " a temporary file in " + temporary_folder());
}

}  // namespace

InterruptGuard::InterruptGuard() {
  handle_interrupts([](int signal) { recorded_signal = signal; });
}

InterruptGuard::~InterruptGuard() { handle_interrupts(SIG_DFL); }

bool was_interrupted() { return recorded_signal.load(std::memory_order_relaxed) != 0; }

void forget_interrupt() { recorded_signal = 0; }

void die_of_interrupt() {
  constexpr int shell_status_base = 128;
  std::signal(recorded_signal, SIG_DFL);
  std::raise(recorded_signal);
  std::_Exit(shell_status_base + recorded_signal);
}

#ifdef SLIDING_BLOCK_POSIX

namespace {

// The start of a small file; empty if it cannot be read.
std::string small_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 2048> text{};
  const ssize_t length = ::read(file, text.data(), text.size());
  close(file);
  return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

// The number that is a file's first word, or its second. Zero for "max", "-1" and no file.
std::size_t number_in(const std::string& path, bool second_word = false) {
  const std::string text = small_file(path);
  const char* word = text.c_str() + (second_word ? text.find(' ') + 1 : 0);
  return static_cast<std::size_t>(std::max(0LL, std::strtoll(word, nullptr, 10)));
}

// The least limit that `limit_in` finds in this process's control group or those above it.
// Version 1 names the controller in the list of groups and in the path; version 2 leaves it out.
template <class LimitIn>
std::size_t container_limit(const std::string& controller, LimitIn limit_in) {
  const std::string groups = small_file("/proc/self/cgroup");
  const std::size_t named = groups.find(":" + controller + ":");
  const std::size_t start =
      groups.find('/', named != std::string::npos ? named : groups.find("::"));
  const std::string root = "/sys/fs/cgroup/" + (named != std::string::npos ? controller : "");
  std::string group;
  if (start != std::string::npos) group = groups.substr(start, groups.find('\n', start) - start);

  std::size_t least = SIZE_MAX;
  for (;; group.erase(group.rfind('/'))) {
    if (const std::size_t limit = limit_in(root + group)) least = std::min(least, limit);
    if (group.size() <= 1) return least;
  }
}

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::FILE* open_nameless_file() {
  int file = -1;
#ifdef O_TMPFILE
  file = open(temporary_folder().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
#endif
  if (file < 0) {
    std::string path = temporary_folder() + "/sliding_block.XXXXXX";
    file = mkstemp(path.data());
    if (file >= 0) unlink(path.c_str());
  }
  return file < 0 ? nullptr : fdopen(file, "w+b");
}

// Repeats a `pread` or `pwrite` until all the bytes have moved.
template <class Byte, class Call>
bool transfer(std::FILE* file, std::uint64_t offset, std::span<Byte> bytes, Call call) {
  while (!bytes.empty()) {
    errno = 0;
    const ssize_t done = call(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done <= 0 && errno != EINTR) return false;
    const auto count = static_cast<std::size_t>(std::max<ssize_t>(done, 0));
    offset += count;
    bytes = bytes.subspan(count);
  }
  return true;
}

}  // namespace

Bytes usable_memory() {
  std::size_t least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<rlim_t>(least, limit.rlim_cur);
  }
  return {std::min(least, container_limit("memory", [](const std::string& group) {
                     const std::size_t limit = number_in(group + "/memory.max");
                     return limit != 0 ? limit : number_in(group + "/memory.limit_in_bytes");
                   }))};
}

Bytes resident_memory() {
  const std::size_t pages = number_in("/proc/self/statm", true);
  return pages != 0 ? Bytes{pages * page_size()} : peak_memory();
}

Bytes peak_memory() {
  // Where there is a choice, avoid getrusage: it starts from the peak of the parent process.
  const std::string status = small_file("/proc/self/status");
  const std::string field = "VmHWM:";
  if (const std::size_t at = status.find(field); at != std::string::npos) {
    return kibibytes(std::strtoull(status.c_str() + at + field.size(), nullptr, 10));
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return {static_cast<std::size_t>(usage.ru_maxrss)};
#else
  return kibibytes(static_cast<std::size_t>(usage.ru_maxrss));
#endif
}

unsigned usable_cores() {
  std::size_t cores = std::thread::hardware_concurrency();
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  const std::size_t quota = container_limit("cpu,cpuacct", [](const std::string& group) {
    const std::size_t time = number_in(group + "/cpu.max") + number_in(group + "/cpu.cfs_quota_us");
    const std::size_t period =
        number_in(group + "/cpu.max", true) + number_in(group + "/cpu.cfs_period_us");
    return period == 0 ? 0 : (time + period - 1) / period;
  });
  return static_cast<unsigned>(std::max<std::size_t>(1, std::min(cores, quota)));
}

void* allocate_pages(Bytes size, [[maybe_unused]] PageSize wish) {
  void* pages = size <= largest_on_heap ? std::calloc(size.count, 1)
                                        : mmap(nullptr, size.count, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || pages == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (size >= mebibytes(2))
    madvise(pages, size.count, wish == PageSize::Huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
  return pages;
}

void release_pages(void* pages, Bytes size) noexcept {
  size <= largest_on_heap ? std::free(pages) : void(munmap(pages, size.count));
}

void discard_pages(void* start, Bytes size) noexcept {
  if (std::align(page_size(), page_size(), start, size.count) == nullptr) return;
  madvise(start, size.count - size.count % page_size(), MADV_DONTNEED);
}

void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void share_one_heap() {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

TemporaryFile::TemporaryFile() : file_(open_nameless_file(), std::fclose) {
  if (!file_) fail_to("create");
}

void TemporaryFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  if (!transfer(file_.get(), offset, bytes, pwrite)) fail_to("write");
}

void TemporaryFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  if (!transfer(file_.get(), offset, bytes, pread)) fail_to("read");
}

void set_write_signals() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_DFL);
}

std::optional<TerminalSize> terminal_size(Stream stream) {
  const int file = static_cast<int>(stream);
  if (isatty(file) == 0) return std::nullopt;
  winsize size{};
  if (ioctl(file, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return TerminalSize{24, 80};
  return TerminalSize{size.ws_row, size.ws_col};
}

struct Keyboard::Saved {
  int terminal;
  termios settings;
};

Keyboard::Keyboard() {
  Saved saved{open("/dev/tty", O_RDONLY | O_CLOEXEC), {}};
  if (saved.terminal < 0) return;
  tcgetattr(saved.terminal, &saved.settings);
  saved_ = std::make_unique<Saved>(saved);
  termios raw = saved.settings;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  // Ctrl-Z and Ctrl-\ would hand the shell a terminal in this state.
  raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr(saved.terminal, TCSANOW, &raw);
}

Keyboard::~Keyboard() {
  if (!saved_) return;
  tcsetattr(saved_->terminal, TCSAFLUSH, &saved_->settings);
  close(saved_->terminal);
}

std::optional<char> Keyboard::read(std::chrono::milliseconds patience) {
  pollfd terminal{saved_ ? saved_->terminal : -1, POLLIN, 0};
  char key = 0;
  const bool typed = poll(&terminal, 1, static_cast<int>(patience.count())) > 0 &&
                     ::read(terminal.fd, &key, 1) == 1;
  return typed ? std::optional(key) : std::nullopt;
}

#else  // the standard library alone

namespace {
std::mutex file_position;
}

Bytes usable_memory() { return mebibytes(2048); }
Bytes resident_memory() { return {}; }
Bytes peak_memory() { return {}; }
unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

void* allocate_pages(Bytes size, PageSize /*wish*/) {
  void* pages = std::calloc(size.count, 1);
  if (pages == nullptr) throw std::bad_alloc();
  return pages;
}

void release_pages(void* pages, Bytes /*size*/) noexcept { std::free(pages); }
void discard_pages(void* /*start*/, Bytes /*size*/) noexcept {}
void trim_heap() {}
void share_one_heap() {}

TemporaryFile::TemporaryFile() : file_(std::tmpfile(), std::fclose) {
  if (!file_) fail_to("create");
}

void TemporaryFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  const std::lock_guard lock(file_position);
  if (std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) != 0 ||
      std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    fail_to("write");
  }
}

void TemporaryFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  const std::lock_guard lock(file_position);
  if (std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) != 0 ||
      std::fread(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    fail_to("read");
  }
}

void set_write_signals() {}
std::optional<TerminalSize> terminal_size(Stream /*stream*/) { return std::nullopt; }

struct Keyboard::Saved {};
Keyboard::Keyboard() = default;
Keyboard::~Keyboard() = default;

std::optional<char> Keyboard::read(std::chrono::milliseconds patience) {
  std::this_thread::sleep_for(patience);
  return std::nullopt;
}

#endif

}  // namespace sliding_block::os
