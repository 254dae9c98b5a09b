// What the solver says about its search, all of it on standard error.
#pragma once

#include <optional>
#include <string>

#include "search/solve.h"
#include "system/os.h"

namespace sliding_block {

// One line that rewrites itself while a long search runs, and is gone when the search ends. It
// shows only on a terminal that can erase it.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  ProgressListener listener();

 private:
  void show(const Progress& progress);

  bool is_showing_ = false;
};

// Runs a search with its progress line. Ctrl-C ends it as a limit does, so that what it has proved
// can still be told.
template <class Run>
auto watched(Run run) {
  const os::InterruptGuard guard;
  ProgressLine progress;
  return run(progress.listener());
}

void print_statistics(const Statistics& statistics);

// For a solution: its length, beside what has been proved.
std::string how_good_it_is(const Result& result);

// The limit that was met, and what had been proved by then.
std::string why_it_gave_up(const Result& result);

// Says that, and what to try next. A study has no question.
void note_giving_up(const Result& result, const std::optional<Question>& question = {});

}  // namespace sliding_block
