#include "cli/studies.h"

#include <string>

#include "cli/puzzle_copy.h"
#include "cli/search_report.h"
#include "output/output.h"
#include "puzzle/wording.h"
#include "study/study.h"
#include "system/os.h"

namespace sliding_block {
namespace {

// Whether it has decided.
bool tell_how_it_went(const Result& result, const Options& options) {
  if (options.stats) print_statistics(result.statistics);
  if (!result.is_decided()) note_giving_up(result);
  if (os::was_interrupted()) os::die_of_interrupt();
  return result.is_decided();
}

}  // namespace

ExitCode print_census(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  const Metric metric = options.question_for(loaded.format).metric;
  const Finding<Census> census = watched([&](const ProgressListener& listener) {
    return take_census(loaded.puzzle, metric, options.limits, listener);
  });
  if (!tell_how_it_went(census, options)) return ExitCode::GaveUp;
  write_census(out, options.output,
               {loaded.puzzle, options.files, metric, *census.value, loaded.title});
  return ExitCode::Yes;
}

ExitCode print_scramble(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  const Metric metric = options.question_for(loaded.format).metric;
  const Finding<RatedStart> start = watched([&](const ProgressListener& listener) {
    return scramble(loaded.puzzle, metric, options.wish, options.limits, listener);
  });
  if (!tell_how_it_went(start, options)) return ExitCode::GaveUp;
  if (!start.value) {
    solver_program.note(start.reason);
    return ExitCode::No;
  }
  out << file_like(loaded, start.value->puzzle, options.reading);
  out.flush();
  solver_program.note("this start takes " + counted(start.value->fewest, "move") + " with " +
                      options_to_repeat(loaded, options));
  return ExitCode::Yes;
}

}  // namespace sliding_block
