// soak SECONDS [SEED]: the trials of the families test, on new seeds, for so long. It stops at the
// first wrong answer, crash or hang, and prints the puzzle as a file. `soak 0 SEED` repeats that
// trial.
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <random>
#include <string>
#include <thread>

#include "core/position.h"
#include "output/puzzle_file.h"
#include "support/trial.h"
#include "system/invariant.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

std::string current_trial;
std::atomic<std::uint32_t> trials_begun = 0;

[[noreturn]] void report_failure(int /*signal*/) {
  std::fprintf(stderr, "\nIt stopped at %s", current_trial.c_str());
  std::_Exit(EXIT_FAILURE);
}

// One at mid size takes as long as fifty small ones. The period is prime, to meet every family.
Scale scale_of(std::uint32_t seed) { return seed % 53 == 0 ? Scale::AsShipped : Scale::Shrunk; }

Goals goals_of(std::uint32_t seed) { return seed % 3 == 0 ? Goals::WithChoices : Goals::Fixed; }

// The slowest trials take a few seconds, or a minute under a sanitizer.
void watch_for_hangs() {
  const std::chrono::seconds patience{checks_invariants ? 600 : 60};
  for (std::uint32_t seen = UINT32_MAX; std::exchange(seen, trials_begun) != trials_begun;)
    std::this_thread::sleep_for(patience);
  std::fputs("A search hangs.", stderr);
  report_failure(0);
}

// -any and -improve on a tray that is too large for the naive search, in so little memory that
// their methods leave one by one. It has a solution, so they must give one or give up.
void run_in_little_memory(std::uint32_t seed) {
  Random random(seed);
  const Puzzle puzzle = draw_large_tray(random);
  Question question{.aim = Aim::Any};
  if (random.one_in(2)) question.improve_for = Seconds(0.1);
  const Limits limits{.memory = mebibytes(random.between(2, 24)), .time = Seconds(0.5)};
  current_trial =
      "seed " + std::to_string(seed) + (question.improve_for ? ", -improve" : ", -any") + " in " +
      to_text(*limits.memory) + ":\n" + puzzle_file(puzzle, FileForm::Ascii, puzzle.metric);
  const Result result = solve(puzzle, question, limits);
  CHECK(result.verdict != Verdict::Unsolvable);
  if (result.is_decided()) replay(puzzle, puzzle.metric, result.moves);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("usage: soak SECONDS [SEED]\n", stderr);
    return 2;
  }
  // A sanitizer handles a bad access itself, and then aborts. Ctrl-C shows where a search hangs.
  for (const int signal : {SIGABRT, SIGFPE, SIGINT}) std::signal(signal, report_failure);
  if (!checks_invariants) std::signal(SIGSEGV, report_failure);

  using std::chrono::steady_clock;
  const auto end = steady_clock::now() + std::chrono::seconds(std::atoi(argv[1]));
  const auto first =
      static_cast<std::uint32_t>(argc > 2 ? std::atoll(argv[2]) : std::random_device()());
  std::uint32_t seed = first;
  Coverage coverage;
  std::thread(watch_for_hangs).detach();
  do {
    ++trials_begun;
    Trial trial(seed, scale_of(seed), goals_of(seed));
    current_trial = trial.description();
    try {
      trial.run(coverage);
      if (seed % 29 == 0) run_in_little_memory(seed);
    } catch (const std::exception& error) {
      std::fputs(error.what(), stderr);
      report_failure(0);
    }
    ++seed;
  } while (steady_clock::now() < end);
  std::printf("Seeds %u to %u are right: %s.\n", first, seed - 1, coverage.summary().c_str());
}
