// What users call the pieces. Blocks are named by where they start, so that the order of a file's
// lines never shows.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzle/puzzle.h"

namespace sliding_block {

// By their anchors at the start.
std::vector<PieceId> pieces_in_reading_order(const Puzzle& puzzle);

// By piece. Blocks get a-z, A-Z and 0-9 in reading order, or the numbers from 1 if
// there are more than 62 of them.
std::vector<std::string> piece_names(const Puzzle& puzzle);

// The length of the longest, and at least 1: the width of a cell in a frame.
std::size_t width_of_names(std::span<const std::string> names);

class GoalNames {
 public:
  // The puzzle must outlive them.
  explicit GoalNames(const Puzzle& puzzle);

  // The name of the piece or the colour that it asks for. Nothing if it asks only for a shape.
  std::optional<std::string> of(const Goal& goal) const;

 private:
  const Puzzle& puzzle_;
  std::map<ColourId, std::string> colours_;
};

}  // namespace sliding_block
