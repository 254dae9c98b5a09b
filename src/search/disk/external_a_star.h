// The search for the fewest moves on disk. disk_layers.h finds their number, with heuristics from a
// ladder, and the canonical solution is then reconstructed from its closed positions.
//
// The goal test comes only with a layer's turn, and the last iteration is always completed. So on a
// roomy tray this can be far slower than the search in memory.
#pragma once

#include <optional>

#include "search/disk/disk_layers.h"

namespace sliding_block {

class ExternalAStar final : public Method {
 public:
  // It goes on from the state, and saves it after each turn. The ladder must be at the bottom on
  // which the state's search began.
  ExternalAStar(const Problem& problem, Ladder ladder, MoveCount maximum, SavedState& state,
                const Resources& resources);

  // A turn is a few ranges of one layer, whatever the effort.
  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return lower_bound_; }

 private:
  void restore_ladder();
  void start();
  Turn search_or_climb();
  Turn climb();
  Turn reconstruct();

  const Problem& problem_;
  Ladder ladder_;
  MoveCount maximum_;
  SavedState& state_;
  Resources resources_;
  GeneratorFactory factory_;
  MoveCount lower_bound_ = 0;
  SharedHeuristic in_use_;
  std::optional<Engine> engine_;
  std::optional<DiskLayers> layers_;
};

}  // namespace sliding_block
