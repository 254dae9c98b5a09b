// Two calls, as macOS answers them.
#include <poll.h>
#include <sys/mman.h>

#include <cstddef>

// The advice is taken, and the pages are kept.
extern "C" int madvise(void* /*start*/, std::size_t /*size*/, int /*advice*/) noexcept { return 0; }

// It cannot watch a terminal, and says so at once.
extern "C" int poll(pollfd* fds, nfds_t nfds, int /*timeout*/) {
  for (nfds_t i = 0; i < nfds; ++i) fds[i].revents = POLLNVAL;
  return static_cast<int>(nfds);
}
