// sliding_block: read, solve, replay, print.
#include <cstdio>

#include "cli/help.h"
#include "cli/options.h"
#include "cli/search_report.h"
#include "output/output.h"
#include "puzzle/replay.h"
#include "system/os.h"

namespace sliding_block {
namespace {

// Ctrl-C ends the search as a limit does, so that what it has proved can still be told.
Result search(const Puzzle& puzzle, const Options& options) {
  const os::InterruptGuard guard;
  ProgressLine progress;
  return solve(puzzle, options.question, options.limits, progress.listener());
}

ExitCode solve_and_print(const Puzzle& puzzle, const Options& options, Writer& out) {
  const Result result = search(puzzle, options);
  if (options.stats) print_statistics(result.statistics);
  if (result.verdict == Verdict::Undecided) {
    solver_program.note(why_it_gave_up(result));
    if (const auto advice = what_to_try_next(result, options.question))
      solver_program.note(*advice);
  }
  if (os::was_interrupted()) os::die_of_interrupt();
  if (result.verdict == Verdict::Undecided) return ExitCode::GaveUp;
  if (!result.reason.empty()) solver_program.note(result.reason);

  const Question& question = options.question;
  Report report{puzzle, options.files, question.metric, question.maximum_moves};
  report.reason = result.reason;
  report.proved_fewest = result.proved_fewest;
  if (result.verdict == Verdict::Solved)
    report.solution = replay(puzzle, question.metric, result.moves);
  options.animate ? animate(out, report) : write_report(out, options.output, report);
  return report.solution ? ExitCode::Yes : ExitCode::No;
}

ExitCode work(Arguments arguments) {
  const Options options = parse_solver_options(arguments);
  if (options.request != Request::Work) {
    print(options.request == Request::Help ? solver_help() : version_line(solver_program));
    return ExitCode::Yes;
  }
  const LoadedPuzzle loaded = read_puzzle(options.files, options.reading);
  for (const std::string& note : loaded.notes) solver_program.note(note);

  Writer out(stdout);
  if (options.show) {
    write_drawing(out, options.output, loaded.puzzle, options.files);
    return ExitCode::Yes;
  }
  if (const auto obstacle = options.animate ? why_not_animate(loaded.puzzle) : std::nullopt) {
    solver_program.note(*obstacle);
    return ExitCode::BadInput;
  }
  return solve_and_print(loaded.puzzle, options, out);
}

}  // namespace
}  // namespace sliding_block

int main(int argc, char** argv) {
  return sliding_block::solver_program.run(argc, argv, sliding_block::work);
}
