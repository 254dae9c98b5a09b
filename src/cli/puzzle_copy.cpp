#include "cli/puzzle_copy.h"

#include <stdexcept>
#include <vector>

#include "input/line_reader.h"
#include "output/puzzle_file.h"

namespace sliding_block {
namespace {

std::vector<FileForm> own_forms_of(Format format) {
  if (format == Format::Numbers) return {FileForm::Numbers, FileForm::NumbersAndGoal};
  if (format == Format::RushHour) return {FileForm::RushHour};
  return {};
}

}  // namespace

std::string file_like(const LoadedPuzzle& original, const Puzzle& puzzle,
                      const ReadOptions& options) {
  if (original.format == Format::Blocks) {
    return puzzle_file(puzzle, original.block_form == BlockForm::Size ? FileForm::BlockSizes
                                                                      : FileForm::BlockCorners);
  }
  std::string ascii = puzzle_file(puzzle, FileForm::Ascii);
  const auto reads_back = [&](const std::string& text, Format format) {
    try {
      const LoadedPuzzle copy = read_one_file(text, {.interchangeable = options.interchangeable});
      return copy.format == format && puzzle_file(copy.puzzle, FileForm::Ascii) == ascii;
    } catch (const InputError&) {
      return false;
    }
  };
  for (const FileForm form : own_forms_of(original.format)) {
    if (std::string text = puzzle_file(puzzle, form); reads_back(text, original.format))
      return text;
  }
  if (ascii.size() <= largest_file.count && !reads_back(ascii, Format::Ascii))
    throw std::logic_error("the puzzle's file does not read back");
  return ascii;
}

}  // namespace sliding_block
