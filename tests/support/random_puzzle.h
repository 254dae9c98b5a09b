// Small seeded puzzles of every sort: odd shapes, walls, twins, partial goals, and no solution.
#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "puzzle/puzzle.h"

namespace sliding_block::test {

// The same throws for the same seed in every standard library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}
  int between(int least, int most) {
    return least + static_cast<int>(engine_() % (most - least + 1));
  }
  bool one_in(int chances) { return between(1, chances) == 1; }

  template <class List>
  void shuffle(List& list) {
    for (int i = 1; i < static_cast<int>(list.size()); ++i) std::swap(list[i], list[between(0, i)]);
  }

 private:
  std::mt19937 engine_;
};

enum class Pieces : std::uint8_t {
  AnyShapes,  // with walls
  Blocks,     // rectangles, no walls, and goals that name no piece
  Tiles,      // single cells and one hole, with walls
};

Puzzle random_puzzle(std::uint32_t seed, Pieces pieces = Pieces::AnyShapes);

// The same puzzle in a larger tray, walled up but for one cell in the far corner. It has the same
// solutions, but needs a wider board.
Puzzle stretched(const Puzzle& puzzle, Size size);

// In the ASCII format.
std::string ascii_text(const Puzzle& puzzle);

}  // namespace sliding_block::test
