// A view splits the tiles into compact groups, each with a pattern database, and so gives one
// estimate. There are two views, and the larger estimate counts.
//
// Where a mirror image or rotation keeps the goal's hole in place, the second view is the first one
// applied to that image of the position, and needs no databases of its own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "search/tiles/pattern_database.h"

namespace sliding_block {

// In a key, a view is the cell of each tile, group by group, so that a group's bits are its index.
struct TileView {
  struct Group {
    const std::uint8_t* moves = nullptr;
    Word mask = 0;
    std::uint32_t word = 0;
    std::uint32_t shift = 0;

    int moves_for(Word cells) const { return moves[cells >> shift & mask]; }
  };

  std::array<std::uint8_t, word_bits> image{};  // by cell
  std::vector<Word> low_bits;                   // by word: the lowest bit of each tile's field
  std::vector<Word> start;                      // by word
  MoveCount start_estimate = 0;
  std::vector<Group> groups;  // by bit, counting through the words; then one for a tile in no group
};

class TileViews {
 public:
  TileViews(const Problem& problem, const TileTray& tray, std::size_t group_size,
            const Resources& resources);

  // Of all the databases together.
  static BuildCost cost(const Problem& problem, const TileTray& tray, std::size_t group_size);

  const std::array<TileView, 2>& views() const { return views_; }

 private:
  std::vector<Buffer<std::uint8_t>> databases_;
  std::array<TileView, 2> views_;
};

}  // namespace sliding_block
