// Iterative deepening without a table (IDA*), for tile puzzles. Their estimate is strong and their
// repeats are rare, so it is quicker to search a position again than to look it up.
#pragma once

#include <optional>

#include "search/estimates/tile_patterns.h"
#include "search/moves/hole_paths.h"
#include "search/strategies/strategy.h"

namespace sliding_block {

class NoTable final : public Strategy {
 public:
  // Without a table it could never prove that there is no solution, so there must be one. It finds
  // the canonical one.
  NoTable(const Problem& problem, const TileTray& tray, const Resources& resources);

  Outcome advance() override;
  MoveCount lower_bound() const override { return bound_; }

 private:
  void strengthen();
  void raise_bound_to(MoveCount least);

  const Problem& problem_;
  TileTray tray_;
  Resources resources_;
  std::size_t group_size_ = 0;
  std::optional<TilePatterns> estimate_;
  int path_steps_ = 0;
  std::optional<HolePaths> paths_;
  MoveCount bound_ = 0;
  StateCount expected_states_ = 0;  // of the next iteration
};

}  // namespace sliding_block
