// Linux, macOS, Cygwin and their relatives.
#include "system/platform.h"

#ifdef SLIDING_BLOCK_POSIX

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <new>
#include <system_error>
#include <thread>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "system/control_groups.h"
#include "system/os.h"

namespace sliding_block::os {
namespace {

static_assert(sizeof(off_t) >= sizeof(std::uint64_t), "compile with -D_FILE_OFFSET_BITS=64");

// The start of a small file; empty if it cannot be read.
std::string small_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 4096> text{};
  const ssize_t length = ::read(file, text.data(), text.size());
  close(file);
  return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

// One of the figures that Linux gives about this process.
std::optional<Bytes> own_memory(std::string_view field) {
  const std::string status = small_file("/proc/self/status");
  const std::size_t at = status.find(field);
  if (at == std::string::npos) return std::nullopt;
  return kibibytes(std::strtoull(status.c_str() + at + field.size(), nullptr, 10));
}

void* map_pages(void* where, Bytes size) {
  const int flags = MAP_PRIVATE | MAP_ANON | (where != nullptr ? MAP_FIXED : 0);
  return mmap(where, size.count, PROT_READ | PROT_WRITE, flags, -1, 0);
}

// On many systems /tmp is memory, and to move anything there would free none.
std::string temporary_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  return access("/var/tmp", W_OK | X_OK) == 0 ? "/var/tmp" : "/tmp";
}

int open_nameless_file(const std::string& folder) {
#ifdef O_TMPFILE
  const int nameless = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (nameless >= 0) return nameless;
#endif
  std::string path = folder + "/sliding_block.XXXXXX";
  const int file = mkstemp(path.data());
  if (file >= 0) unlink(path.c_str());
  return file;
}

[[noreturn]] void fail_to(const char* verb, const std::string& name) {
  const int error = errno != 0 ? errno : EIO;
  throw std::system_error(error, std::generic_category(),
                          std::string("cannot ") + verb + ' ' + name);
}

int open_or_create(const std::string& path) {
  constexpr mode_t for_all_but_the_umask = 0666;
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, for_all_but_the_umask);
  if (file < 0) fail_to("open", path);
  return file;
}

// On macOS, fsync leaves the data in the drive's cache.
bool flush_to_disk(int file) {
#ifdef F_FULLFSYNC
  if (fcntl(file, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(file) == 0;
}

// Repeats a `pread` or `pwrite` until all the bytes have moved.
template <class Byte, class Call>
bool transfer(int file, std::uint64_t offset, std::span<Byte> bytes, Call call) {
  while (!bytes.empty()) {
    errno = 0;
    const ssize_t done = call(file, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done <= 0 && errno != EINTR) return false;
    const auto count = static_cast<std::size_t>(std::max<ssize_t>(done, 0));
    offset += count;
    bytes = bytes.subspan(count);
  }
  return true;
}

}  // namespace

std::vector<std::string> begin_program(int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the file size limit then fails like any other.
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends it quietly, whatever the parent chose.
  rlimit space{};  // Each heap reserves much address space, which `ulimit -v` counts.
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) use_one_heap();
  return {argv + std::min(argc, 1), argv + argc};
}

std::FILE* open_to_read(const std::string& path) { return std::fopen(path.c_str(), "rb"); }
std::FILE* open_new(const std::string& path) { return std::fopen(path.c_str(), "wbx"); }

std::optional<std::size_t> read_some(std::FILE* file, std::span<char> buffer) {
  const ssize_t count = ::read(fileno(file), buffer.data(), buffer.size());
  return count < 0 ? std::nullopt : std::optional<std::size_t>(count);
}

bool is_silent_for(std::FILE* file, std::chrono::milliseconds patience) {
  pollfd request{fileno(file), POLLIN, 0};
  return poll(&request, 1, static_cast<int>(patience.count())) == 0;
}

Bytes usable_memory() {
  std::size_t least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size().count;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<rlim_t>(least, limit.rlim_cur);
  }
  return std::min(Bytes{least}, container_memory(small_file).value_or(Bytes{least}));
}

std::optional<Bytes> resident_memory() { return own_memory("VmRSS:"); }

Bytes peak_memory() {
  // Where there is a choice, avoid getrusage: it starts from the peak of the parent process.
  if (const std::optional<Bytes> peak = own_memory("VmHWM:")) return *peak;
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
  cores = std::min(cores, container_cores(small_file).value_or(cores));
  return static_cast<unsigned>(std::max<std::size_t>(1, cores));
}

Bytes stack_size() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return {static_cast<std::size_t>(std::min<rlim_t>(limit.rlim_cur, mebibytes(2).count))};
}

Bytes page_size() { return {static_cast<std::size_t>(sysconf(_SC_PAGESIZE))}; }

void* allocate_pages(Bytes size, [[maybe_unused]] PageSize wish) {
  void* pages = size <= largest_on_heap ? std::calloc(size.count, 1) : map_pages(nullptr, size);
  if (pages == MAP_FAILED || pages == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (size >= mebibytes(2))
    madvise(pages, size.count, wish == PageSize::Huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
  return pages;
}

void release_pages(void* pages, Bytes size) noexcept {
  if (size <= largest_on_heap) return std::free(pages);
  munmap(pages, size.count);
}

bool can_discard_pages() { return true; }

// On macOS and the BSDs the advice is only a hint, and the pages keep their contents. There, fresh
// ones are mapped in their place. Linux would soon have too many mappings if it did the same.
void discard_pages(void* start, Bytes size) noexcept {
  if (std::align(page_size().count, page_size().count, start, size.count) == nullptr) return;
  size.count -= size.count % page_size().count;
  volatile char& witness = *static_cast<char*>(start);
  witness = 1;
  madvise(start, size.count, MADV_DONTNEED);
  if (witness != 0) map_pages(start, size);
}

void use_one_heap() {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

struct File::Handle {
  int file;
};

File::File()
    : handle_(std::make_unique<Handle>()), name_("a temporary file in " + temporary_folder()) {
  handle_->file = open_nameless_file(temporary_folder());
  if (handle_->file < 0) fail_to("create", name_);
}

File::File(const std::string& path) : handle_(std::make_unique<Handle>()), name_(path) {
  handle_->file = open_or_create(path);
}

File::~File() { close(handle_->file); }

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  if (!transfer(handle_->file, offset, bytes, pwrite)) fail_to("write", name_);
}

void File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  if (!transfer(handle_->file, offset, bytes, pread)) fail_to("read", name_);
}

void File::flush() {
  if (!flush_to_disk(handle_->file)) fail_to("write", name_);
}

struct FileLock::Handle {
  explicit Handle(const std::string& name) : path(name), file(open_or_create(name)) {}
  ~Handle() { close(file); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  std::string path;
  int file;
};

// NFS and SMB pass the lock of a file on to their server, but not that of a folder. The last holder
// removes the file, so the lock counts only if the file is still there once it has been locked.
FileLock::FileLock(const std::string& path) {
  auto handle = std::make_unique<Handle>(path);
  if (flock(handle->file, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EACCES) fail_to("lock", path);
    return;
  }
  struct stat locked {};
  struct stat named {};
  if (fstat(handle->file, &locked) == 0 && stat(path.c_str(), &named) == 0 &&
      locked.st_ino == named.st_ino)
    handle_ = std::move(handle);
}

FileLock::~FileLock() {
  if (handle_) unlink(handle_->path.c_str());
}

// Some file systems cannot flush a folder, and a folder that may not be read cannot be opened.
void flush_folder(const std::filesystem::path& folder) {
  const int file = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = file >= 0 && flush_to_disk(file) ? 0 : errno;
  if (file >= 0) close(file);
  errno = error;
  if (error != 0 && error != EINVAL && error != EACCES) fail_to("write", folder);
}

void flush_standard_output() {
  struct stat status {};
  if (fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode) &&
      !flush_to_disk(STDOUT_FILENO) && errno != EINVAL)
    fail_to("write", "the output");
}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
}

std::vector<int> signals_of(Interrupts which) {
  if (which == Interrupts::Requests) return {SIGINT, SIGTERM, SIGHUP};
  return {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
}

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string_view end_of_input_keys() { return "Ctrl-D"; }

bool enable_escape_sequences(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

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
  if (saved.terminal >= FD_SETSIZE) {
    close(saved.terminal);
    return;
  }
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

// With select, since on macOS poll does not work on /dev/tty.
std::optional<char> Keyboard::read(std::chrono::milliseconds patience) {
  const int terminal = saved_ ? saved_->terminal : -1;
  fd_set ready;
  FD_ZERO(&ready);
  if (saved_) FD_SET(terminal, &ready);
  timeval time{};
  time.tv_sec = static_cast<time_t>(patience.count() / 1000);
  time.tv_usec = static_cast<suseconds_t>(patience.count() % 1000 * 1000);
  char key = 0;
  const bool typed =
      select(terminal + 1, &ready, nullptr, nullptr, &time) > 0 && ::read(terminal, &key, 1) == 1;
  return typed ? std::optional(key) : std::nullopt;
}

}  // namespace sliding_block::os

#endif
