#include "cli/puzzle_copy.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "input/fields.h"
#include "input/line_reader.h"
#include "output/puzzle_file.h"
#include "system/text.h"

namespace sliding_block {
namespace {

FileForm block_form_of(const LoadedPuzzle& loaded) {
  return loaded.block_form == BlockForm::Size ? FileForm::BlockSizes : FileForm::BlockCorners;
}

// Whether the reader takes the puzzle's file in this form for that puzzle, format and metric.
bool reads_back(const Puzzle& puzzle, FileForm form, Format format, Metric metric) {
  try {
    const LoadedPuzzle copy = read_one_file(puzzle_file(puzzle, form, metric));
    return copy.format == format && copy.puzzle.metric == metric &&
           puzzle_file(copy.puzzle, FileForm::Ascii) == puzzle_file(puzzle, FileForm::Ascii);
  } catch (const InputError&) {
    return false;
  }
}

// The shortest form of the original's format that can express the puzzle, or else the ASCII form.
FileForm shortest_form(const LoadedPuzzle& original, const Puzzle& puzzle, Metric metric) {
  std::vector<FileForm> forms;
  if (original.format == Format::Numbers) forms = {FileForm::Numbers, FileForm::NumbersAndGoal};
  if (original.format == Format::RushHour) {
    forms = {FileForm::RushHour};
    const auto names_piece = [](const Goal& goal) { return goal.piece.has_value(); };
    if (std::all_of(puzzle.goals.begin(), puzzle.goals.end(), names_piece))
      forms.push_back(FileForm::RushHourAndGoal);
  }
  for (const FileForm form : forms) {
    if (reads_back(puzzle, form, original.format, metric)) return form;
  }
  return FileForm::Ascii;
}

// Returns a form that can express every position that the puzzle can reach. Cars keep to their
// lanes and cannot pass each other, so a Rush Hour form that reads back with the start does so with
// any position. That fails if there are gates, since such a form cannot show a gate under a car.
FileForm form_for_any_start(const LoadedPuzzle& loaded, Metric metric) {
  if (loaded.format == Format::Blocks) return block_form_of(loaded);
  const bool is_board = loaded.format == Format::RushHour && !loaded.puzzle.has_gates();
  return is_board ? shortest_form(loaded, loaded.puzzle, metric) : FileForm::Ascii;
}

// Returns the goal file's path as it was typed, in quotes if a shell would misread it. A pipe, or a
// name that cannot be quoted simply, gets the placeholder "GOAL".
std::string goal_file_in_command(const std::string& path) {
  if (path == standard_input || path.starts_with("/dev/") || printable(path) != path ||
      path.find_first_of("\"$`!") != std::string::npos)
    return "GOAL";
  const auto is_plain = [](char c) {
    return is_name_symbol(c) || std::string_view("._+-/:").find(c) != std::string::npos;
  };
  const std::string name = path.starts_with('-') ? "./" + path : path;
  return std::all_of(name.begin(), name.end(), is_plain) ? name : '"' + name + '"';
}

}  // namespace

std::string file_in_same_format(const LoadedPuzzle& original, const Puzzle& puzzle, Metric metric) {
  if (original.format == Format::Blocks) return puzzle_file(puzzle, block_form_of(original));
  const FileForm form = shortest_form(original, puzzle, metric);
  std::string text = puzzle_file(puzzle, form, metric);
  if (form == FileForm::Ascii && text.size() <= largest_file.count &&
      !reads_back(puzzle, form, Format::Ascii, metric))
    throw std::logic_error("the puzzle's file does not read back");
  return text;
}

std::vector<std::string> files_in_same_format(const LoadedPuzzle& original, const Puzzle& puzzle,
                                              Metric metric) {
  if (original.format != Format::Blocks) return {file_in_same_format(original, puzzle, metric)};
  const auto files_in = [&](FileForm form) {
    return std::vector{puzzle_file(puzzle, form), block_goal_file(puzzle, form)};
  };
  // Corners that are also valid as sizes would be read as those.
  std::vector<std::string> texts = files_in(block_form_of(original));
  const bool is_clear = read_blocks(texts[0], texts[1]).block_form == original.block_form;
  return is_clear ? texts : files_in(FileForm::BlockSizes);
}

std::string options_to_repeat(const LoadedPuzzle& loaded, const Options& options) {
  if (loaded.format != Format::Blocks) return "";
  const bool keeps_goal_file = !options.generate && options.output != OutputKind::Json;
  return " -metric " + std::string(name_of(options.question_for(loaded).metric)) +
         (options.reading.lengthwise ? " -lengthwise" : "") +
         (keeps_goal_file && loaded.block_form == BlockForm::Corners ? " -blocks corners" : "");
}

PositionExport position_export_of(const LoadedPuzzle& loaded, const Options& options) {
  const Metric metric = options.question_for(loaded).metric;
  const FileForm form = form_for_any_start(loaded, metric);
  const std::string name = loaded.format == Format::Blocks ? "position.init" : "position.txt";
  std::string command = "sliding_block " + name;
  if (loaded.format == Format::Blocks && options.files.size() == 2)
    command += ' ' + goal_file_in_command(options.files.back());
  command += options_to_repeat(loaded, options);
  if (options.question.aim == Aim::Any) command += " -any";
  if (!loaded.has_goal) command += " -show";
  return {name, form, text_around_any_start(loaded.puzzle, form, metric, loaded.has_goal), command};
}

}  // namespace sliding_block
