#include "cli/watchdog.h"

#include <cstdlib>
#include <system_error>

#include "cli/program.h"

namespace sliding_block {

Watchdog::Watchdog(std::optional<Seconds> limit) {
  try {
    if (limit) thread_ = std::thread(&Watchdog::watch, this, *limit);
  } catch (const std::system_error&) {
    // With no thread to be had, the limit holds for the search only.
  }
}

Watchdog::~Watchdog() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_called_off_ = true;
  }
  call_.notify_one();
  thread_.join();
}

void Watchdog::watch(Seconds limit) {
  constexpr Seconds grace{0.2};  // for a search to tell what it has proved
  std::unique_lock lock(mutex_);
  if (call_.wait_for(lock, limit + grace, [&] { return is_called_off_; })) return;
  tester_program.note("gave up: the time limit was reached before there was a verdict");
  std::_Exit(static_cast<int>(ExitCode::GaveUp));
}

}  // namespace sliding_block
