// The tester. It reads a puzzle, judges the solution that it finds on standard input, and prints
// its verdict. Begin with `run_tester`, at the end of the file.
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>
#include <thread>

#include "cli/process.h"
#include "output/json.h"
#include "system/os.h"
#include "tester/judge.h"

namespace sliding_block {
namespace {

void write_verdict(Writer& out, const Judgement& judgement) {
  if (judgement.status == JudgementStatus::Verified) {
    out << "Verified\n";
  } else {
    out << "Rejected: line " << to_string(*judgement.line) << ": ";
  }
  out << judgement.reason << '\n';
}

void write_json_verdict(Writer& out, const Judgement& judgement, const Question& question,
                        const std::vector<Input>& inputs) {
  using output::Quoted;
  std::vector<std::string> files;
  files.reserve(inputs.size());
  for (const Input& input : inputs) files.push_back(input.name);
  output::JsonDocument json(out, files);
  json.field("verdict") << Quoted{judgement.status == JudgementStatus::Verified ? "verified"
                                                                                : "rejected"};
  json.field("kind") << Quoted{name_of(judgement.kind)};
  json.field("line") << (judgement.line ? to_string(*judgement.line) : "null");
  json.field("reason") << Quoted{judgement.reason};
  json.field("metric") << Quoted{name_of(question.metric)};
  json.field_or_null("maximum_moves", question.maximum_moves);
  json.field_or_null("move_count", judgement.moves.replayed);
  json.field_or_null("announced_moves", judgement.moves.announced);
  json.field_or_null("fewest_moves", judgement.moves.fewest);
  json.finish();
}

// Enforces -time_limit. A search stops at the limit by itself, but a read from a pipe may wait for
// ever. So a second thread ends the process if the watchdog still exists shortly after the limit.
// Nothing may be printed to standard output while it exists, since the text could be cut off.
class Watchdog {
 public:
  Watchdog(std::optional<Seconds> limit, Host& host) : host_(host) {
    try {
      if (limit) thread_ = std::thread(&Watchdog::watch, this, *limit);
    } catch (const std::system_error&) {
      // If no thread can be started, the limit applies only to the search.
    }
  }
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  ~Watchdog() {
    if (!thread_.joinable()) return;
    {
      const std::lock_guard lock(mutex_);
      is_cancelled_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

 private:
  void watch(Seconds limit) {
    constexpr Seconds grace{0.2};  // lets a search that has stopped report what it proved
    std::unique_lock lock(mutex_);
    if (wake_.wait_for(lock, limit + grace, [&] { return is_cancelled_; })) return;
    host_.note("gave up: the time limit was reached before there was a verdict");
    std::_Exit(static_cast<int>(ExitCode::GaveUp));
  }

  Host& host_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_cancelled_ = false;
  std::thread thread_;
};

// Also fills in the requirements that depend on the puzzle's format.
Judgement read_and_judge(const Options& options, Host& host, Requirements& requirements) {
  const Watchdog watchdog(options.limits.time, host);
  const ParsedPuzzle parsed = load_puzzle(options, host);
  if (os::terminal_size(os::Stream::Input)) {
    host.note("type the solution and end it with " + std::string(os::end_of_input_keys()) +
              ", or pipe it in");
  }
  requirements.question = options.question_for(parsed);
  if (options.strict)
    requirements.strict =
        parsed.origin.format == Format::Blocks ? AnswerForm::Moves : AnswerForm::Frames;
  return judge(*parsed.puzzle, Source::open({std::string(standard_input)}), requirements);
}

ExitCode run_tester(const Options& options, Host& host) {
  Requirements requirements{{}, options.fewest, options.limits};
  const Judgement judgement = read_and_judge(options, host, requirements);
  if (judgement.status == JudgementStatus::Undecided) {
    host.note("gave up: " + judgement.reason);
    return ExitCode::GaveUp;
  }
  Writer out(os::print);
  if (options.output == OutputKind::Json) {
    write_json_verdict(out, judgement, requirements.question, options.files);
  } else {
    write_verdict(out, judgement);
  }
  out.flush();
  return judgement.status == JudgementStatus::Verified ? ExitCode::Yes : ExitCode::No;
}

}  // namespace
}  // namespace sliding_block

int main(int argc, char** argv) {
  using namespace sliding_block;
  return run_program(Program::Tester, argc, argv, run_tester);
}
