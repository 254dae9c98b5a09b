// The solver. It reads a puzzle, does what the options ask (solve it, show it, count its positions,
// or make new puzzles from it), and prints the answer. Begin with `run_solver`, at the end of the
// file.
#include <cstdio>
#include <system_error>
#include <utility>

#include "cli/batch.h"
#include "cli/new_puzzles.h"
#include "cli/options.h"
#include "cli/program.h"
#include "cli/reports.h"
#include "cli/search_report.h"
#include "output/output.h"
#include "puzzle/goal_places.h"
#include "search/disk/on_disk.h"
#include "system/text.h"

namespace sliding_block {
namespace {

void print_report(Report report, const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  add_facts_of_file(report, loaded, options);
  if (options.animate) return animate(out, report);
  write_report(out, options.output_for(loaded.format), report);
}

ExitCode show(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  print_report(report_to_show(loaded, options), loaded, options, out);
  return ExitCode::Yes;
}

ExitCode solve_and_print(const LoadedPuzzle& loaded, const Options& options, Checkpoint* checkpoint,
                         Writer& out) {
  const Question question = options.question_for(loaded);
  Finding<Solutions> result = with_progress_line([&](const ProgressListener& listener) {
    const Limits limits = for_this_process(options.limits);
    if (options.solutions)
      return list_solutions(loaded.puzzle, question, *options.solutions, limits, listener);
    return Finding<Solutions>{
        checkpoint != nullptr
            ? solve_on_disk(loaded.puzzle, question, limits, *checkpoint, listener)
            : solve(loaded.puzzle, question, limits, listener)};
  });
  finish_search(result, options, question);
  if (!result.is_decided()) return ExitCode::GaveUp;
  if (!result.reason.empty()) print_note(Program::Solver, result.reason);

  Report report = report_of(loaded.puzzle, options.files, question, result);
  if (options.stats) report.statistics = &result.statistics;
  report.solutions = std::move(result.value);
  print_report(std::move(report), loaded, options, out);
  return exit_code_for(result.verdict);
}

template <class Count>
ExitCode print_census(Count count, const LoadedPuzzle& loaded, const Options& options,
                      Writer& out) {
  const Metric metric = options.question_for(loaded).metric;
  const auto census = with_progress_line([&](const ProgressListener& listener) {
    const Limits limits = for_this_process(options.limits);
    return count(loaded.puzzle, metric, limits, listener);
  });
  finish_search(census, options);
  if (!census.is_decided()) return ExitCode::GaveUp;
  write_census(out, options.output_for(loaded.format),
               {loaded.puzzle, options.files, metric, *census.value, loaded.title,
                options.stats ? &census.statistics : nullptr});
  return ExitCode::Yes;
}

ExitCode solve_or_count(const LoadedPuzzle& loaded, const Options& options, Checkpoint* checkpoint,
                        Writer& out) {
  if (!options.census) return solve_and_print(loaded, options, checkpoint, out);
  if (options.starts == Starts::All) return print_census(count_all_starts, loaded, options, out);
  if (checkpoint == nullptr) return print_census(take_census, loaded, options, out);
  const auto on_disk = [&](const Puzzle& puzzle, Metric metric, const Limits& limits,
                           const ProgressListener& listener) {
    return take_census_on_disk(puzzle, metric, limits, *checkpoint, listener);
  };
  return print_census(on_disk, loaded, options, out);
}

// The checkpoint stays until the answer is safely written. Its format identifies a puzzle, and
// packs its positions, by the places that are left of each goal in the piece's lane.
ExitCode with_checkpoint(LoadedPuzzle loaded, const Options& options, Writer& out) {
  loaded.puzzle.goals = goals_in_lanes(loaded.puzzle);
  const Question question = options.question_for(loaded);
  Checkpoint checkpoint(*options.checkpoint,
                        options.census ? subject_of_census(loaded.puzzle, question.metric)
                                       : subject_of_search(loaded.puzzle, question),
                        Checkpoint::usual_interval, print_note_over_progress);
  const ExitCode code = solve_or_count(loaded, options, &checkpoint, out);
  if (code == ExitCode::GaveUp) return code;
  try {
    os::flush_standard_output();
  } catch (const std::system_error& error) {
    throw WriteError(error.what());
  }
  try {
    checkpoint.remove();
  } catch (const std::system_error& error) {
    print_note(Program::Solver, "the checkpoint could not be removed: " + printable(error.what()));
  }
  return code;
}

ExitCode run_solver(const Options& options) {
  if (options.batch) return solve_batch(options);
  const LoadedPuzzle loaded = load_puzzle(Program::Solver, options);
  Writer out(stdout);
  if (options.show) return show(loaded, options, out);
  if (options.scramble) return print_scramble(loaded, options, out);
  if (options.generate) return write_graded_set(loaded, options, out);
  if (const auto obstacle = options.animate ? why_not_animate(loaded.puzzle) : std::nullopt) {
    print_note(Program::Solver, *obstacle);
    return ExitCode::BadInput;
  }
  return options.checkpoint ? with_checkpoint(loaded, options, out)
                            : solve_or_count(loaded, options, nullptr, out);
}

}  // namespace
}  // namespace sliding_block

int main(int argc, char** argv) {
  using namespace sliding_block;
  return run_program(Program::Solver, argc, argv, run_solver);
}
