// Reads the puzzles of -batch, one after another. Each file is either one puzzle, or a list with a
// puzzle on each line. A list is read only as far as it is needed, so it may be of any length,
// and one that comes through a pipe is answered as it arrives.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "input/document.h"

namespace sliding_block {

// Whether the file is a list of one-line puzzles, and not one puzzle.
bool is_list(const Document& document);

class PuzzleList {
 public:
  PuzzleList(const std::vector<Input>& inputs, const ReadOptions& options);

  // Returns the next puzzle, or nothing after the last.
  std::optional<ListedPuzzle> next();

 private:
  std::optional<ListedPuzzle> open(const Input& input);
  bool read_head();
  std::optional<ListedPuzzle> next_in_list();
  void take_new_notes(ListedPuzzle& listed);

  std::vector<Input> inputs_;
  std::map<std::string_view, const Input*> by_name_;
  std::size_t opened_ = 0;
  ReadOptions options_;

  // The file that was opened last.
  std::string path_;
  std::optional<LineReader> lines_;  // set while a list is being read
  std::optional<Sheet> head_;        // the lines that were read to recognise the file
  ReadOptions list_options_;         // with the rules among those lines
  std::vector<std::string> title_notes_;

  std::set<std::string> notes_given_;  // without their places
};

}  // namespace sliding_block
