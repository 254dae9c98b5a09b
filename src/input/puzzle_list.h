// Reads the puzzles of -batch, one after another. Each file is either one puzzle, or a list with a
// puzzle on each line. A list is read only as far as it is needed, so it may be of any length,
// and one that comes through a pipe is answered as it arrives.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "input/document.h"

namespace sliding_block {

// Whether the file is a list of one-line puzzles, and not one puzzle.
bool is_list(const Document& document);

struct ListedPuzzle {
  std::vector<std::string> files;  // as typed, and with ":LINE" in a list
  std::optional<LoadedPuzzle> loaded{};
  std::string error{};               // why it could not be read
  std::vector<std::string> notes{};  // those that no earlier puzzle has had
};

class PuzzleList {
 public:
  // The paths must outlive it.
  PuzzleList(std::span<const std::string> paths, const ReadOptions& options)
      : all_paths_(paths.begin(), paths.end()), paths_(paths), options_(options) {}

  // Returns the next puzzle, or nothing after the last.
  std::optional<ListedPuzzle> next();

 private:
  std::optional<ListedPuzzle> open(const std::string& path);
  bool read_head();
  std::optional<ListedPuzzle> next_in_list();
  void take_new_notes(ListedPuzzle& listed);

  std::set<std::string_view> all_paths_;
  std::span<const std::string> paths_;  // those not yet opened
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
