// sliding_block_tester: reads a puzzle, then judges the solution on standard input.
#include <cstdio>
#include <string>

#include "cli/help.h"
#include "cli/judge.h"
#include "cli/options.h"
#include "cli/program.h"
#include "cli/verdict.h"
#include "cli/watchdog.h"
#include "input/read_puzzle.h"
#include "system/os.h"

namespace sliding_block {
namespace {

// It completes the demands by what only the puzzle's format can tell.
Judgement read_and_judge(const Options& options, Demands& demands) {
  const Watchdog watchdog(options.limits.time);
  const LoadedPuzzle loaded = read_puzzle(options.files, options.reading);
  for (const std::string& note : loaded.notes) tester_program.note(note);
  if (os::terminal_size(os::Stream::Input)) {
    tester_program.note("type the solution and end it with " +
                        std::string(os::end_of_input_keys()) + ", or pipe it in");
  }
  demands.question = options.question_for(loaded.format);
  if (options.strict)
    demands.strict = loaded.format == Format::Blocks ? AnswerForm::Moves : AnswerForm::Frames;
  return judge(loaded.puzzle, Source::open(std::string(standard_input)), demands);
}

ExitCode test_solution(Arguments arguments) {
  const Options options = parse_tester_options(arguments);
  if (options.request != Request::Work) {
    print(options.request == Request::Help ? tester_help() : version_line(tester_program));
    return ExitCode::Yes;
  }
  Demands demands{{}, options.fewest, options.limits};
  const Judgement judgement = read_and_judge(options, demands);
  if (judgement.ruling == Ruling::Undecided) {
    tester_program.note("gave up: " + judgement.reason);
    return ExitCode::GaveUp;
  }
  Writer out(stdout);
  options.output == OutputKind::Json
      ? write_json_verdict(out, judgement, demands.question, options.files)
      : write_verdict(out, judgement);
  out.flush();
  return judgement.ruling == Ruling::Verified ? ExitCode::Yes : ExitCode::No;
}

}  // namespace
}  // namespace sliding_block

int main(int argc, char** argv) {
  return sliding_block::tester_program.run(argc, argv, sliding_block::test_solution);
}
