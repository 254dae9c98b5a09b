// sliding_block: read, solve, replay, print.
#include <cstdio>

#include "cli/answer.h"
#include "cli/batch.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/puzzle_copy.h"
#include "cli/search_report.h"
#include "cli/studies.h"
#include "output/output.h"
#include "system/os.h"

namespace sliding_block {
namespace {

void print_report(Report report, const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  report.title = loaded.title;
  if (options.output == OutputKind::Html) report.resumption = resumption_of(loaded, options);
  if (options.animate) return animate(out, report);
  write_report(out, options.output, report);
}

ExitCode show(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  print_report({.puzzle = loaded.puzzle,
                .files = options.files,
                .metric = options.question_for(loaded.format).metric,
                .searched = false,
                .has_goal = loaded.has_goal},
               loaded, options, out);
  return ExitCode::Yes;
}

ExitCode solve_and_print(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  const Question question = options.question_for(loaded.format);
  const Result result = watched([&](const ProgressListener& listener) {
    return solve(loaded.puzzle, question, options.limits, listener);
  });
  if (options.stats) print_statistics(result.statistics);
  if (!result.is_decided()) note_giving_up(result, question);
  if (question.improve_for && result.verdict == Verdict::Solved) {
    solver_program.note(how_good_it_is(result));
    os::forget_interrupt();
  }
  if (os::was_interrupted()) os::die_of_interrupt();
  if (!result.is_decided()) return ExitCode::GaveUp;
  if (!result.reason.empty()) solver_program.note(result.reason);

  print_report(report_of(loaded.puzzle, options.files, question, result), loaded, options, out);
  return result.verdict == Verdict::Solved ? ExitCode::Yes : ExitCode::No;
}

ExitCode work(Arguments arguments) {
  const Options options = parse_solver_options(arguments);
  if (options.request != Request::Work) {
    print(options.request == Request::Help ? solver_help() : version_line(solver_program));
    return ExitCode::Yes;
  }
  if (options.batch) return solve_batch(options);
  const LoadedPuzzle loaded = read_puzzle(options.files, options.reading);
  for (const std::string& note : loaded.notes) solver_program.note(note);

  Writer out(stdout);
  if (options.show) return show(loaded, options, out);
  if (options.census) return print_census(loaded, options, out);
  if (options.scramble) return print_scramble(loaded, options, out);
  if (const auto obstacle = options.animate ? why_not_animate(loaded.puzzle) : std::nullopt) {
    solver_program.note(*obstacle);
    return ExitCode::BadInput;
  }
  return solve_and_print(loaded, options, out);
}

}  // namespace
}  // namespace sliding_block

int main(int argc, char** argv) {
  return sliding_block::solver_program.run(argc, argv, sliding_block::work);
}
