// Everything that an output may tell: the puzzle, the question asked of it, and the answer.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "output/puzzle_file.h"
#include "puzzle/census.h"
#include "puzzle/move.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

// How a position that a person has reached is handed back to the solver.
struct Resumption {
  std::string name{};  // for its file
  FileForm form = FileForm::Ascii;
  RoundStart round_start{};
  std::string command{};
};

struct Report {
  const Puzzle& puzzle;
  std::vector<std::string> files{};  // as the user typed them
  Metric metric = Metric::Step;
  std::optional<MoveCount> maximum_moves{};
  std::optional<std::vector<PlayedMove>> solution{};  // nothing if there is none
  bool proved_fewest = false;
  std::string reason{};     // why there is no solution, if that is known
  bool searched = true;     // false if the puzzle is only being shown
  bool has_goal = true;     // false if it is shown and its file gave none
  std::string title{};      // if its file gave one
  Resumption resumption{};  // for the page alone

  std::span<const PlayedMove> moves() const {
    return solution ? std::span(*solution) : std::span<const PlayedMove>();
  }
};

struct CensusReport {
  const Puzzle& puzzle;
  std::vector<std::string> files;
  Metric metric;
  const Census& census;
  std::string title{};
};

// A puzzle of a batch that has no answer.
struct Failure {
  enum class Kind : std::uint8_t { Error, GaveUp };

  std::string_view name() const { return kind == Kind::Error ? "error" : "gave_up"; }

  std::vector<std::string> files;
  Kind kind;
  std::string reason;
};

}  // namespace sliding_block
