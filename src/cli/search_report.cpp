#include "cli/search_report.h"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <string>
#include <utility>

#include "cli/program.h"
#include "puzzle/names.h"
#include "sliding_block.h"
#include "system/os.h"
#include "system/text.h"

namespace sliding_block {
namespace {

constexpr Seconds progress_delay{0.5};  // a shorter search shows no progress line
constexpr const char* erase_line = "\r\x1b[K";

double per_second(std::uint64_t count, Seconds time) {
  return time.count() > 0 ? static_cast<double>(count) / time.count() : 0;
}

// Compares the length of a solution with the proved lower bound.
std::string solution_quality(const Result& result) {
  return "the best solution found has " + counted(std::ssize(result.moves), "move") +
         (result.proved_fewest ? ", which is the fewest"
                               : ", which may not be the fewest; none has fewer than " +
                                     std::to_string(result.lower_bound));
}

// Says why the search gave up, and suggests options that might help.
void note_giving_up(const Result& result, const Options& options,
                    const std::optional<Question>& question) {
  // The reason of a census or of a search for new puzzles says how far it got. A lower bound is not
  // its aim.
  print_note(Program::Solver,
             question ? why_it_gave_up(result) : "gave up: " + printable(result.reason));
  std::string advice;
  const auto add = [&](const char* option) {
    advice += (advice.empty() ? "try " : ", or ") + std::string(option);
  };
  if (question && question->search == Search::Plain) add("-search fast");
  if (question && question->heuristic != HeuristicChoice::Auto) add("-heuristic auto");
  const bool is_exact = question && question->search == Search::Fast &&
                        question->aim == Aim::Fewest && !options.solutions;
  if (is_exact && !options.checkpoint) add("-any for a solution that need not be the shortest");
  const bool could_use_disk =
      question ? is_exact : options.census && options.starts == Starts::Reachable;
  if (result.shortage == Shortage::Memory && could_use_disk && !options.checkpoint)
    add("-checkpoint and a folder, to search on disk");
  if (result.shortage == Shortage::Time) add("a longer -time_limit");
  if (result.shortage == Shortage::Memory) add("a larger -memory_limit");
  if (!advice.empty()) print_note(Program::Solver, advice);
  if (options.checkpoint)
    print_note(Program::Solver,
               "the same command goes on from the checkpoint in " + quote(*options.checkpoint));
}

}  // namespace

void ProgressLine::erase() {
  if (std::exchange(is_showing_, false)) std::fputs(erase_line, stderr);
}

ProgressListener ProgressLine::listener() {
  if (!os::takes_escape_sequences(os::Stream::Error)) return {};
  return [this](const Progress& progress) { show(progress); };
}

// The text is cut to the terminal's width, because a line that wraps cannot be erased.
void ProgressLine::show(const Progress& progress) {
  const auto terminal = os::terminal_size(os::Stream::Error);
  if (progress.elapsed < progress_delay || !terminal) return;
  constexpr double million = 1e6;
  std::array<char, 128> line{};
  std::snprintf(line.data(), line.size(), "%s %d, %.1f M states, %.1f M/s, %s, %.1f s",
                progress.depth ? "depth" : "bound", progress.depth.value_or(progress.bound),
                static_cast<double>(progress.states) / million,
                per_second(progress.states, progress.elapsed) / million,
                to_text(os::memory_held()).c_str(), progress.elapsed.count());
  const std::string best = progress.best ? "best " + std::to_string(*progress.best) + ", " : "";
  const std::string disk =
      progress.disk_bytes > 0 ? ", " + bytes_in_words(progress.disk_bytes) + " on disk" : "";
  const std::lock_guard lock(mutex_);
  std::fprintf(stderr, "%s%.*s", erase_line, std::max(terminal->columns - 1, 0),
               (best + line.data() + disk).c_str());
  is_showing_ = true;
}

void print_note_over_progress(const std::string& note) {
  if (os::takes_escape_sequences(os::Stream::Error)) std::fputs(erase_line, stderr);
  print_note(Program::Solver, note);
}

void finish_search(const Result& result, const Options& options,
                   const std::optional<Question>& question) {
  if (options.stats) print_statistics(result.statistics);
  if (!result.is_decided()) note_giving_up(result, options, question);
  if (question && result.verdict == Verdict::Solved) {
    if (question->improve_for || !result.proved_fewest)
      print_note(Program::Solver, solution_quality(result));
    if (question->improve_for) os::forget_interrupt();
  }
  if (os::was_interrupted()) os::die_of_interrupt();
}

void print_statistics(const Statistics& statistics) {
  if (!statistics.iterations.empty()) {
    std::fputs(
        " bound    new states  growth   seconds     expanded    generated  method, heuristic\n",
        stderr);
  }
  StateCount previous = 0;
  for (const Statistics::Iteration& iteration : statistics.iterations) {
    const double growth =
        previous == 0 ? 0 : static_cast<double>(iteration.states) / static_cast<double>(previous);
    const std::string how = std::string(iteration.method) + ", " + std::string(iteration.heuristic);
    std::fprintf(stderr, "%6d %13" PRIu64 " %7.2f %9.3f %12" PRIu64 " %12" PRIu64 "  %s\n",
                 iteration.bound, iteration.states, growth, iteration.finished.count(),
                 iteration.expanded, iteration.generated, how.c_str());
    previous = iteration.states;
  }
  std::fprintf(stderr,
               "states: %" PRIu64 "\niterations: %" PRIu64 "\nexpanded: %" PRIu64
               "\ngenerated: %" PRIu64 "\n",
               statistics.states, statistics.iteration_count, statistics.expanded,
               statistics.generated);
  if (statistics.branching_factor)
    std::fprintf(stderr, "effective branching factor: %.3f\n", *statistics.branching_factor);
  std::fprintf(
      stderr,
      "seconds: %.6f\nstates a second: %.0f\npeak memory: %zu KiB\nwritten to disk: %zu KiB\n",
      statistics.elapsed.count(), per_second(statistics.states, statistics.elapsed),
      os::peak_memory().count / kibibytes(1).count, statistics.spilled.count / kibibytes(1).count);
}

std::string why_it_gave_up(const Result& result) {
  std::string text = "gave up: " + printable(result.reason);
  if (result.lower_bound > 0) {
    text += "; no solution in " + std::to_string(result.lower_bound - 1) + " moves or fewer";
  }
  return text;
}

}  // namespace sliding_block
