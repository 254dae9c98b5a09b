// The board for tile puzzles. Its estimate is strong and repeats are rare, so its positions are
// never stored, and a key can carry what makes the next move cheap:
//
//     | header | first view ... | second view ... |
//
// Children come in canonical order, and only those within the bound.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/boards/board.h"
#include "search/tiles/hole_paths.h"
#include "search/tiles/tile_views.h"

namespace sliding_block {

class TileBoard final : public Board {
 public:
  TileBoard(const TileTray& tray, const HolePaths& paths, std::shared_ptr<const TileViews> views);

  std::unique_ptr<Board> clone() const override { return std::make_unique<TileBoard>(*this); }
  std::size_t key_width() const override { return 1 + 2 * view_width_; }
  KeySpan expand(KeySpan positions, MoveCount estimate, Children& children) override;

  void append_start(Keys& keys) const;
  MoveCount start_estimate() const;

  // The moves to the first position of the last batch. Each batch is the expanded part of the
  // children of the one before.
  std::vector<Move> moves_along(std::span<const KeySpan> line) const;

 private:
  template <class Width>
  void generate(KeySpan batch, MoveCount most, Width width, Keys& children) const;

  const TileTray& tray_;
  const HolePaths& paths_;
  std::shared_ptr<const TileViews> views_;
  std::size_t view_width_;
};

}  // namespace sliding_block
