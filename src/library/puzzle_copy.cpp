#include "library/puzzle_copy.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "input/fields.h"
#include "input/read_puzzle.h"
#include "output/puzzle_file.h"
#include "system/text.h"

namespace sliding_block {
namespace {

FileForm block_form_of(const Origin& origin) {
  return origin.block_form == BlockForm::Size ? FileForm::BlockSizes : FileForm::BlockCorners;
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
FileForm shortest_form(const Origin& original, const Puzzle& puzzle, Metric metric) {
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
FileForm form_for_any_start(const Origin& origin, const Puzzle& puzzle, Metric metric) {
  if (origin.format == Format::Blocks) return block_form_of(origin);
  const bool is_board = origin.format == Format::RushHour && !puzzle.has_gates();
  return is_board ? shortest_form(origin, puzzle, metric) : FileForm::Ascii;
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

// Blocks get the names that the output gives them. In a full tray, the name 0 would be read as
// empty.
std::string one_file(const Origin& origin, Puzzle puzzle, Metric metric) {
  if (!origin.has_goal) throw PuzzleError("a puzzle without a goal cannot be written as a file");
  puzzle.names = piece_names(puzzle);
  if (puzzle.holes() == 0)
    std::replace(puzzle.names.begin(), puzzle.names.end(), std::string("0"), std::string("zero"));
  const FileForm form = shortest_form(origin, puzzle, metric);
  std::string text = puzzle_file(puzzle, form, metric);
  if (form == FileForm::Ascii && text.size() <= largest_file.count &&
      !reads_back(puzzle, form, Format::Ascii, metric))
    throw std::logic_error("the puzzle's file does not read back");
  return text;
}

std::vector<std::string> block_files(const Origin& origin, const Puzzle& puzzle,
                                     GoalFile goal_file) {
  if (goal_file == GoalFile::Kept) return {puzzle_file(puzzle, block_form_of(origin))};
  const auto files_in = [&](FileForm form) {
    return std::vector{puzzle_file(puzzle, form), block_goal_file(puzzle, form)};
  };
  // Corners that are also valid as sizes would be read as those.
  std::vector<std::string> texts = files_in(block_form_of(origin));
  const bool is_clear = read_blocks(texts[0], texts[1]).block_form == origin.block_form;
  return is_clear ? texts : files_in(FileForm::BlockSizes);
}

// Only blocks need any, since they have no rule lines.
std::string options_to_repeat(const Origin& origin, Metric metric, GoalFile goal_file) {
  if (origin.format != Format::Blocks) return "";
  const bool has_corners = goal_file == GoalFile::Kept && origin.block_form == BlockForm::Corners;
  return " -metric " + std::string(name_of(metric)) + (origin.lengthwise ? " -lengthwise" : "") +
         (has_corners ? " -blocks corners" : "");
}

}  // namespace

PuzzleText text_of(const ParsedPuzzle& parsed, Metric metric, GoalFile goal_file) {
  const Origin& origin = parsed.origin;
  const Puzzle& puzzle = *parsed.puzzle;
  metric = puzzle.resolved(metric);
  return {origin.format == Format::Blocks ? block_files(origin, puzzle, goal_file)
                                          : std::vector{one_file(origin, puzzle, metric)},
          options_to_repeat(origin, metric, goal_file)};
}

PositionExport position_export_of(const ParsedPuzzle& parsed, const Question& question) {
  const Origin& origin = parsed.origin;
  const Puzzle& puzzle = *parsed.puzzle;
  const Metric metric = puzzle.resolved(question.metric);
  const FileForm form = form_for_any_start(origin, puzzle, metric);
  const std::string name = origin.format == Format::Blocks ? "position.init" : "position.txt";
  std::string command = "sliding_block " + name;
  if (origin.format == Format::Blocks && origin.files.size() == 2)
    command += ' ' + goal_file_in_command(origin.files.back());
  command += options_to_repeat(origin, metric, GoalFile::Kept);
  if (question.aim == Aim::Any) command += " -any";
  if (!origin.has_goal) command += " -show";
  return {name, form, text_around_any_start(puzzle, form, metric, origin.has_goal), command};
}

}  // namespace sliding_block
