#include "command/new_puzzles.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "command/search_report.h"
#include "system/os.h"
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
    if (error)
      throw os::WriteError("cannot make the folder " + quote(folder) + ": " + error.message());
    for (std::size_t number = 1; number <= count; ++number) {
      for (const std::string& file : files_of(number)) {
        if (exists(std::filesystem::symlink_status(os::path_of(file), error)))
          throw os::WriteError(printable(file) +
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
      throw os::WriteError("cannot write " + printable(files[i]) + ": " + cause);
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

// The new puzzle in the model's place. Its files are yet to be written, and so have no names.
ParsedPuzzle in_place_of(ParsedPuzzle model, SharedPuzzle puzzle) {
  model.puzzle = std::move(puzzle);
  model.origin.files.clear();
  return model;
}

// Returns nothing if the command has succeeded.
std::optional<ExitCode> finish_making(const Result& result, const Options& options, Host& host) {
  finish_search(result, options, host);
  if (result.verdict == Verdict::Solved) return std::nullopt;
  if (result.is_decided()) host.note(result.reason);
  return exit_code_for(result.verdict);
}

}  // namespace

ExitCode print_scramble(const ParsedPuzzle& parsed, const Options& options, Host& host) {
  const Metric metric = options.question.metric;
  const bool is_json = options.output == OutputKind::Json;
  ScrambleRequest request = options.scramble_request;
  request.wants_solution = is_json;
  Finding<RatedStart> start =
      watched(options, host, std::bind_front(scramble, std::cref(*parsed.puzzle), metric, request));
  if (const std::optional<ExitCode> failure = finish_making(start, options, host)) return *failure;

  const ParsedPuzzle made = in_place_of(parsed, start.value->puzzle);
  const PuzzleText text = text_of(made, metric, is_json ? GoalFile::New : GoalFile::Kept);
  if (is_json) {
    Output output = output_for(made, options, host);
    output.has_texts = start.proved_fewest = true;
    write_result(output, made, options.question, start);
  } else {
    host.print(text.files.front());
  }
  host.note("this start takes " + counted(start.value->fewest, "move") +
            (text.options.empty() ? "" : " with" + text.options));
  return ExitCode::Yes;
}

ExitCode write_graded_set(const ParsedPuzzle& model, const Options& options, Host& host) {
  const Metric metric = options.question.metric;
  std::optional<SetFolder> folder;
  if (options.folder)
    folder.emplace(*options.folder, options.set_request.count, model.origin.format);
  if (model.origin.format == Format::Blocks)
    host.note("the moves are counted with" + text_of(model, metric).options);

  Output output = output_for(model, options, host);
  output.is_one_line = output.has_texts = true;
  output.has_statistics = false;
  const TakePuzzle write = [&](const NewPuzzle& one) {
    ParsedPuzzle made = in_place_of(model, one.puzzle);
    if (folder) made.origin.files = folder->add(text_of(made, metric).files);
    write_result(output, made, options.question, Result{{Verdict::Solved, one.solution}, true});
  };
  const Result result = watched(
      options, host,
      std::bind_front(generate, std::cref(*model.puzzle), metric, options.set_request, write));
  return finish_making(result, options, host).value_or(ExitCode::Yes);
}

}  // namespace sliding_block
