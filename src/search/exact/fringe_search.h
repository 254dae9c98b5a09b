// Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005): iterative-deepening A* in
// which each iteration resumes from the positions at which the last one was cut off. deepening.h
// runs the iterations. This class decides when they have found the fewest moves, and then has the
// canonical solution reconstructed. Before the first iteration it tries a dive (canonical_walk.h),
// which needs no table and succeeds where the heuristic is exact.
#pragma once

#include <optional>
#include <vector>

#include "search/control/method.h"
#include "search/exact/canonical_walk.h"
#include "search/exact/deepening.h"

namespace sliding_block {

class FringeSearch final : public Method {
 public:
  struct Brief {
    MoveCount maximum = no_maximum;     // If every solution is longer, there counts as none.
    std::optional<MoveCount> fewest{};  // if an earlier search has found them
    MarkedPositions* marks = nullptr;   // where to leave a copy of its marks
  };

  // The heuristic must be consistent, and must outlive the search.
  FringeSearch(const Problem& problem, const Heuristic& heuristic, const Brief& brief,
               const GeneratorFactory& factory, const Resources& resources);

  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return lower_bound_; }

  MoveCount start_h() const { return engine_.start_h(); }
  std::optional<MoveCount> fewest() const { return fewest_; }

  // Returns about this many positions like those that it is searching, and at least one.
  std::vector<Arrangement> sample(std::size_t count);

 private:
  Turn look_for_fewest(Effort effort);
  Turn reconstruct(Effort effort);
  bool go_on_with_last_iteration(Effort effort);
  Turn walk_with_marks();
  Turn walk_without_marks(Effort effort);

  Resources resources_;
  Engine engine_;
  MarkedPositions* copy_of_marks_;
  MoveCount lower_bound_;
  std::optional<MoveCount> fewest_;
  bool is_roomy_;
  bool may_dive_ = resources_.tuning.uses.dive;
  FoundGoals found_;
  ClosedList closed_list_;
  std::optional<Deepening> deepening_;
  std::optional<CanonicalWalk> walk_;  // without marks
  Effort before_fewest_ = 0;           // spent on the iterations, before those were known
  Effort since_fewest_ = 0;            // and since
};

}  // namespace sliding_block
