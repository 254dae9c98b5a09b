// sliding_block_tester: reads a puzzle, then judges the solution on standard input.
#include <string>

#include "cli/help.h"
#include "cli/judge.h"
#include "cli/options.h"
#include "cli/program.h"
#include "input/read_puzzle.h"
#include "system/os.h"

namespace sliding_block {
namespace {

ExitCode announce(const Judgement& judgement) {
  if (judgement.ruling == Ruling::Verified) {
    print("Verified\n" + judgement.reason + '\n');
    return ExitCode::Yes;
  }
  if (judgement.ruling == Ruling::Rejected) {
    print("Rejected: " + judgement.reason + '\n');
    return ExitCode::No;
  }
  tester_program.note("gave up: " + judgement.reason);
  return ExitCode::GaveUp;
}

ExitCode test_solution(Arguments arguments) {
  const Options options = parse_tester_options(arguments);
  if (options.request != Request::Work) {
    print(options.request == Request::Help ? tester_help() : version_line(tester_program));
    return ExitCode::Yes;
  }
  const LoadedPuzzle loaded = read_puzzle(options.files, options.reading);
  for (const std::string& note : loaded.notes) tester_program.note(note);
  if (os::terminal_size(os::Stream::Input)) {
    tester_program.note("type the solution and end it with Ctrl-D, or pipe it in");
  }
  SolutionReader solution(Source::open(std::string(standard_input)));
  return announce(judge(loaded.puzzle, solution,
                        {options.question_for(loaded.format), options.fewest, options.limits}));
}

}  // namespace
}  // namespace sliding_block

int main(int argc, char** argv) {
  return sliding_block::tester_program.run(argc, argv, sliding_block::test_solution);
}
