// What is the same on every platform.
#include "system/os.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace sliding_block::os {
namespace {

std::atomic<int> recorded_signal = 0;
std::atomic<bool> has_recorded_signal = false;

// A signal that the parent chose to ignore (as `nohup` does) stays ignored.
void handle_interrupts(Interrupts which, void (*handler)(int)) {
  for (const int signal : signals_of(which)) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

void print(std::string_view text) {
  errno = 0;
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return;
  throw WriteError(std::string("cannot write the output: ") +
                   std::strerror(errno != 0 ? errno : EIO));
}

std::string name_in(const std::string& path) {
#if defined(_WIN32) || defined(__CYGWIN__)
  constexpr std::string_view after_folder = "/\\:";
#else
  constexpr std::string_view after_folder = "/";
#endif
  return path.substr(path.find_last_of(after_folder) + 1);
}

Bytes memory_held() {
  const std::optional<Bytes> resident = resident_memory();
  return resident ? *resident : peak_memory();
}

InterruptGuard::InterruptGuard(Interrupts which) : which_(which) {
  handle_interrupts(which, [](int signal) {
    recorded_signal = signal;
    has_recorded_signal = true;
  });
}

InterruptGuard::~InterruptGuard() { handle_interrupts(which_, SIG_DFL); }

const std::atomic<bool>& interrupt_flag() { return has_recorded_signal; }

void forget_interrupt() { has_recorded_signal = false; }

void die_of_interrupt() {
  constexpr int shell_status_base = 128;
  die_of(recorded_signal);
  std::_Exit(shell_status_base + recorded_signal);
}

bool takes_escape_sequences(Stream stream) {
  const char* const name = std::getenv("TERM");
  return (name == nullptr || name != std::string_view("dumb")) && enable_escape_sequences(stream);
}

}  // namespace sliding_block::os
