// Reports on a search: its progress while it runs, and its statistics and outcome when it has
// ended. All that this module prints goes to standard error.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "cli/options.h"
#include "sliding_block.h"
#include "system/os.h"

namespace sliding_block {

// A status line that is updated in place while a long search runs, and erased when the search ends.
// It is shown only if standard error is a terminal that understands escape sequences.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine() { erase(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  ProgressListener listener();

  // Erases the line, and keeps it away while `print` runs. Any thread may call this.
  template <class Print>
  void make_way_for(Print print) {
    const std::lock_guard lock(mutex_);
    erase();
    print();
  }

 private:
  void show(const Progress& progress);
  void erase();

  std::mutex mutex_;
  bool is_showing_ = false;
};

// Prints a note during a search, in place of the progress line if that is showing.
void print_note_over_progress(const std::string& note);

// Calls `run` with a listener that shows the progress line. Meanwhile Ctrl-C stops the search as a
// time limit would, so that the solver can still report what has been proved.
template <class Run>
auto with_progress_line(Run run) {
  const os::InterruptGuard guard;
  ProgressLine progress;
  return run(progress.listener());
}

// Prints what there is to say when a search has ended: the statistics if -stats asks for them, the
// reason if it gave up, and the outcome of -improve or of an -any that has not proved the fewest.
// If Ctrl-C stopped the search, this then ends the process, unless -improve has a solution to
// print. -census, -scramble and -generate have no `question`.
void finish_search(const Result& result, const Options& options,
                   const std::optional<Question>& question = {});

void print_statistics(const Statistics& statistics);

// Says which limit was reached, and what had been proved by then.
std::string why_it_gave_up(const Result& result);

}  // namespace sliding_block
