// The tester's time limit. A search ends itself in time, but a read that waits for another program
// cannot be made to, so a second thread ends the process.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "search/types/limits.h"

namespace sliding_block {

// If it still lives just after the limit, the process says that it gave up and exits so. Nothing
// may be printed to standard output until then.
class Watchdog {
 public:
  explicit Watchdog(std::optional<Seconds> limit);
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

 private:
  void watch(Seconds limit);

  std::mutex mutex_;
  std::condition_variable call_;
  bool is_called_off_ = false;
  std::thread thread_;
};

}  // namespace sliding_block
