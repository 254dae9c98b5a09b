// A disk that takes only a part of each write. After WRITES_LEFT writes and flushes it is full, or
// if KILL is set, the process is killed. If OUTPUT_FAILS is set, standard output cannot be flushed.
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace {

bool has_failed() {
  static const char* const setting = std::getenv("WRITES_LEFT");
  static std::atomic<long> left = setting != nullptr ? std::atol(setting) : 0;
  if (setting == nullptr || left-- > 0) return false;
  if (std::getenv("KILL") != nullptr) std::raise(SIGKILL);
  errno = ENOSPC;
  return true;
}

}  // namespace

extern "C" ssize_t pwrite(int fd, const void* buf, size_t nbytes, off_t offset) {
  constexpr size_t most = 1001;
  return has_failed() ? -1 : syscall(SYS_pwrite64, fd, buf, std::min(nbytes, most), offset);
}

extern "C" int fsync(int fd) {
  errno = EIO;
  return (fd == STDOUT_FILENO ? std::getenv("OUTPUT_FAILS") != nullptr : has_failed()) ? -1 : 0;
}
