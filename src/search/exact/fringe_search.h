// Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005): iterative-deepening A* in
// which each iteration resumes from the positions at which the last one was cut off. deepening.h
// runs the iterations, or with a checkpoint disk_deepening.h. This class decides when they have
// found the fewest moves, and then has the canonical solution reconstructed.
#pragma once

#include <optional>
#include <vector>

#include "search/control/scheduler.h"
#include "search/exact/deepening.h"
#include "search/exact/disk_deepening.h"
#include "search/exact/reconstruction.h"

namespace sliding_block {

class FringeSearch final : public Method {
 public:
  struct Terms {
    // If every solution is longer, the puzzle counts as unsolvable.
    MoveCount maximum = no_maximum;
    Expansion expansion = Expansion::Full;
    // If these are known already, it begins to reconstruct at once.
    std::optional<MoveCount> fewest{};
  };

  // The heuristic must be consistent.
  FringeSearch(const Problem& problem, const Heuristic& heuristic, const Terms& terms,
               GeneratorFactory& factory, const Resources& resources);

  Outcome take_turn(Effort size) override;
  MoveCount lower_bound() const override { return lower_bound_; }

  std::optional<MoveCount> fewest() const { return fewest_; }

  // What it has taken over from a checkpoint.
  EffortHistory history_on_disk() const;

  // Returns about this many positions like those that it is searching.
  std::vector<Arrangement> sample(std::size_t count);

 private:
  Outcome take_turn_on_disk();
  void raise_bound_from_disk();
  Outcome reconstruct();
  ChildCount quota_of_last_iteration() const;
  std::vector<Move> walk_with_marks(const KeysByDepth& goals, ClosedPositions& closed);
  Outcome walk_without_marks();
  Reconstruction make_reconstruction();

  const Problem& problem_;
  Resources resources_;
  Engine engine_;
  MoveCount start_h_;
  MoveCount lower_bound_;
  Expansion expansion_;
  std::optional<MoveCount> fewest_;
  FoundGoals found_;
  ClosedList closed_list_;
  std::optional<Deepening> deepening_;
  std::optional<DiskDeepening> on_disk_;
  ChildCount found_at_ = 0;  // the children that had been made when the first goal was found
  std::optional<Reconstruction> unmarked_;
};

}  // namespace sliding_block
