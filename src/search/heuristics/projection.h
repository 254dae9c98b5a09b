// Projection, the abstraction that suits any pieces and any metric: the pieces outside the pattern
// are removed from the tray. A database is built by retrograde analysis, that is, by breadth-first
// search backward from all abstract goal states. The search keeps one bit for each abstract state,
// and so handles 64 states in one machine operation.
//
// A real move either is a legal move of the pattern's pieces alone, or leaves them where they are.
// So it changes an entry by at most one, and the resulting heuristic is consistent.
#pragma once

#include "search/control/resources.h"
#include "search/heuristics/pattern_database.h"

namespace sliding_block {

class Projection final : public Abstraction {
 public:
  Projection(const Problem& problem, const Resources& resources)
      : problem_(problem), resources_(resources) {}

  // False where the floor or the number of kinds is too large for any database to be of use.
  static bool suits(const Problem& problem);

  AbstractionId id() const override { return AbstractionId::Projection; }
  double entries_for(const Kind& kind) const override;
  BuildCost cost_of(const Pattern& pattern) const override;
  PatternDatabase build(const Pattern& pattern) const override;

 private:
  const Problem& problem_;
  Resources resources_;
};

}  // namespace sliding_block
