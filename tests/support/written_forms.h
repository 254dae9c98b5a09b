// Seeded puzzles, each written in one of the ways that the reader accepts. The writing shares no
// code with the product's own writers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/random_puzzle.h"

namespace sliding_block::test {

enum class Sort : std::uint8_t { Shapes, Numbers, RushHour, Klotski, Toronto, Drexel };

struct WrittenLine {
  std::string text;
  bool is_row = false;
  bool is_spare = false;  // whether the other lines may say the same, as of a header or a caption
};

using WrittenFile = std::vector<WrittenLine>;

struct WrittenPuzzle {
  std::string plain;                 // the same puzzle in the ASCII format, with its header
  std::vector<WrittenFile> files{};  // one, or a start and a goal
  bool is_interchangeable = false;   // whether `plain` must be read so
  bool is_aligned = false;           // whether an exit mark depends on the indentation
};

WrittenPuzzle write_some(Sort sort, Random& random);

std::string text_of(const WrittenFile& file);

}  // namespace sliding_block::test
