#include "cli/reports.h"

#include "cli/puzzle_copy.h"
#include "core/position.h"

namespace sliding_block {

Report report_of(const Puzzle& puzzle, const std::vector<std::string>& files,
                 const Question& question, const Result& result) {
  Report report{puzzle, files, question.metric, question.maximum_moves};
  report.reason = result.reason;
  report.proved_fewest = result.proved_fewest;
  if (result.verdict == Verdict::Solved)
    report.solution = replay(puzzle, question.metric, result.moves);
  return report;
}

Report report_to_show(const LoadedPuzzle& loaded, const Options& options) {
  return {.puzzle = loaded.puzzle,
          .files = options.files,
          .metric = options.question_for(loaded).metric,
          .searched = false,
          .has_goal = loaded.has_goal};
}

void add_facts_of_file(Report& report, const LoadedPuzzle& loaded, const Options& options) {
  report.title = loaded.title;
  if (options.output == OutputKind::Html)
    report.position_export = position_export_of(loaded, options);
}

}  // namespace sliding_block
