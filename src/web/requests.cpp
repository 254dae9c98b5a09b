#include "web/requests.h"

#include <exception>
#include <new>
#include <optional>
#include <stdexcept>
#include <utility>

#include "cli/options.h"
#include "cli/puzzle_copy.h"
#include "cli/reports.h"
#include "cli/search_report.h"
#include "input/read_puzzle.h"
#include "output/output.h"

namespace sliding_block::web {
namespace {

// The files' names are set afterwards, so that none can be taken for an option.
Options options_of(const Request& request) {
  std::vector<const char*> arguments(request.files.size(), "file");
  for (const std::string& option : request.options) arguments.push_back(option.c_str());
  Options options = parse_options(Program::Solver, arguments);
  options.files.clear();
  for (const NamedText& file : request.files) options.files.push_back(file.name);
  return options;
}

LoadedPuzzle read_files(const std::vector<NamedText>& files, const ReadOptions& options) {
  std::optional<Source> second;
  if (files.size() > 1) second.emplace(files.back().name, files.back().text);
  return read_sources({files.front().name, files.front().text}, std::move(second), options);
}

// A puzzle without a goal can be shown. The note on it is the error that solving would give, which
// says how to add one.
void note_missing_goal(const std::vector<NamedText>& files, ReadOptions options, Reply& reply) try {
  options.needs_goal = true;
  read_files(files, options);
} catch (const InputError& error) {
  reply.notes.emplace_back(error.what());
}

Reply show_or_solve(const Request& request, const ProgressListener& listener) {
  const Options options = options_of(request);
  const LoadedPuzzle loaded = read_files(request.files, options.reading);
  const Question question = options.question_for(loaded);
  Reply reply{.notes = loaded.notes,
              .metric = question.metric,
              .interchangeable = loaded.interchangeable || loaded.format == Format::Blocks};
  if (!loaded.has_goal) note_missing_goal(request.files, options.reading, reply);
  const auto write = [&](Report report) {
    add_facts_of_file(report, loaded, options);
    Writer out(reply.output);
    write_report(out, options.output_for(loaded.format), report);
  };
  if (options.show) {
    if (options.output == OutputKind::Json && loaded.format != Format::Blocks && loaded.has_goal)
      reply.file = file_in_same_format(loaded, loaded.puzzle, question.metric);
    write(report_to_show(loaded, options));
    return reply;
  }

  const SharedPuzzle position = play(loaded.puzzle, request.steps, Metric::Step);
  const Result result = solve(*position, question, options.limits, listener);
  reply.code = exit_code_for(result.verdict);
  reply.lower_bound = result.lower_bound;
  if (result.is_decided()) {
    write(report_of(*position, options.files, question, result));
  } else {
    reply.error = why_it_gave_up(result);
  }
  return reply;
}

template <class Work>
Reply reply_of(Work work) try {
  return work();
} catch (const std::runtime_error& error) {
  return {.code = ExitCode::BadInput, .error = error.what()};
} catch (const std::bad_alloc&) {
  return {.code = ExitCode::GaveUp, .error = "gave up: out of memory"};
} catch (const std::exception& error) {
  return {.code = ExitCode::Bug, .error = std::string("internal error: ") + error.what()};
}

}  // namespace

Reply answer(const Request& request, const ProgressListener& listener) {
  return reply_of([&] { return show_or_solve(request, listener); });
}

Reply decode(const NamedText& file) {
  return reply_of([&] {
    if (file.text.size() > largest_file.count)
      throw InputError(file.name, "longer than the limit of " + to_text(largest_file));
    Reply reply;
    Source source(file.name, file.text);
    while (source.append_to(reply.output)) {
    }
    return reply;
  });
}

}  // namespace sliding_block::web
