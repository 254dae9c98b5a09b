#include "cli/new_puzzles.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "cli/puzzle_copy.h"
#include "cli/reports.h"
#include "cli/search_report.h"
#include "puzzle/names.h"
#include "search/generate/graded_set.h"
#include "search/generate/scramble.h"
#include "system/text.h"

namespace sliding_block {
namespace {

// The folder of a graded set, with its numbered files.
class SetFolder {
 public:
  // Creates the folder if it is missing.
  SetFolder(const std::string& folder, std::size_t count, Format format)
      : prefix_(os::name_in(folder).empty() ? folder : folder + '/'),
        digits_(std::max(least_digits, std::to_string(count).size())),
        format_(format) {
    std::error_code error;
    std::filesystem::create_directories(os::path_of(folder), error);
    if (error) throw WriteError("cannot make the folder " + quote(folder) + ": " + error.message());
    for (std::size_t number = 1; number <= count; ++number) {
      for (const std::string& file : files_of(number)) {
        if (exists(std::filesystem::symlink_status(os::path_of(file), error)))
          throw WriteError(printable(file) +
                           " exists already, and -generate never replaces a file; "
                           "name another folder with -into");
      }
    }
  }

  // Writes the next puzzle whole or not at all, and returns the names of its files.
  std::vector<std::string> add(const std::vector<std::string>& texts) {
    const std::vector<std::string> files = files_of(++written_);
    std::vector<std::string> created;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (std::FILE* const file = os::open_new(files[i])) {
        created.push_back(files[i]);
        const bool is_written = std::fputs(texts[i].c_str(), file) >= 0;
        if (std::fclose(file) == 0 && is_written) continue;
      }
      const std::string cause = std::strerror(errno);
      std::error_code ignored;
      for (const std::string& file : created) std::filesystem::remove(os::path_of(file), ignored);
      throw WriteError("cannot write " + printable(files[i]) + ": " + cause);
    }
    return created;
  }

 private:
  static constexpr std::size_t least_digits = 3;

  std::vector<std::string> files_of(std::size_t number) const {
    const std::string digits = std::to_string(number);
    const std::string stem = prefix_ + std::string(digits_ - digits.size(), '0') + digits;
    if (format_ == Format::Blocks) return {stem + ".init", stem + ".goal"};
    return {stem + ".txt"};
  }

  std::string prefix_;
  std::size_t digits_;
  Format format_;
  std::size_t written_ = 0;
};

// The files are yet to be written, and so have no names.
Report report_of_new(const NewPuzzle& made, const LoadedPuzzle& model, const Options& options) {
  Report report = report_of(made.puzzle, {}, options.question_for(model),
                            {{Verdict::Solved, made.solution}, true});
  report.texts = files_in_same_format(model, made.puzzle, report.metric);
  return report;
}

// Returns nothing if the command has succeeded.
std::optional<ExitCode> finish_making(const Result& result, const Options& options) {
  finish_search(result, options);
  if (result.verdict == Verdict::Solved) return std::nullopt;
  if (!result.is_decided()) return ExitCode::GaveUp;
  print_note(Program::Solver, result.reason);
  return ExitCode::No;
}

}  // namespace

ExitCode print_scramble(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  const Metric metric = options.question_for(loaded).metric;
  ScrambleRequest request = options.scramble_request;
  request.wants_solution = options.output == OutputKind::Json;
  const Finding<RatedStart> start = with_progress_line([&](const ProgressListener& listener) {
    return scramble(loaded.puzzle, metric, request, for_this_process(options.limits), listener);
  });
  if (const std::optional<ExitCode> failure = finish_making(start, options)) return *failure;
  if (request.wants_solution) {
    const NewPuzzle made{*start.value->puzzle, start.moves};
    Report report = report_of_new(made, loaded, options);
    if (options.stats) report.statistics = &start.statistics;
    write_report(out, OutputKind::Json, report);
  } else {
    (out << file_in_same_format(loaded, *start.value->puzzle, metric)).flush();
  }
  const std::string needed = options_to_repeat(loaded, options);
  print_note(Program::Solver, "this start takes " + counted(start.value->fewest, "move") +
                                  (needed.empty() ? "" : " with" + needed));
  return ExitCode::Yes;
}

ExitCode write_graded_set(const LoadedPuzzle& loaded, const Options& options, Writer& out) {
  std::optional<SetFolder> folder;
  if (options.folder) folder.emplace(*options.folder, options.set_request.count, loaded.format);
  if (loaded.format == Format::Blocks)
    print_note(Program::Solver, "the moves are counted with" + options_to_repeat(loaded, options));

  const Result result = [&] {
    const os::InterruptGuard guard;
    ProgressLine progress;
    const auto write = [&](const NewPuzzle& made) {
      Report report = report_of_new(made, loaded, options);
      if (folder) report.files = folder->add(report.texts);
      progress.make_way_for(
          [&] { write_batch_line(out, options.output.value_or(OutputKind::Frames), report); });
    };
    return generate(loaded.puzzle, options.question_for(loaded).metric, options.set_request, write,
                    for_this_process(options.limits), progress.listener());
  }();
  return finish_making(result, options).value_or(ExitCode::Yes);
}

}  // namespace sliding_block
