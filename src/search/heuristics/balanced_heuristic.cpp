#include "search/heuristics/balanced_heuristic.h"

#include "search/heuristics/pattern_selection.h"
#include "search/heuristics/projection.h"

namespace sliding_block {

BalancedHeuristic::BalancedHeuristic(const PatternSums& ahead, const PatternSums& behind,
                                     const Arrangement& target, Rounding rounding)
    : ahead_(ahead),
      behind_(behind),
      rounding_(rounding == Rounding::Up ? 1 : 0),
      at_target_(half_of(ahead.of(target) - behind.of(target))) {}

MoveCount BalancedHeuristic::of(const Arrangement& position) const {
  return half_of(ahead_.of(position) - behind_.of(position)) - at_target_;
}

void BalancedHeuristic::sort_moves(const Batch& batch, MoveList& moves,
                                   ByDeltaF<MoveList>& lists) const {
  const std::size_t for_ahead = ahead_.scratch_for(batch, moves);
  batch.scratch.assign(for_ahead + behind_.scratch_for(batch, moves), 0);
  const PatternSums::Values ahead = ahead_.look_up(batch, moves, batch.scratch.data());
  const PatternSums::Values behind =
      behind_.look_up(batch, moves, batch.scratch.data() + for_ahead);
  distribute_moves(moves, lists, [&](const BatchMove& move) {
    const std::ptrdiff_t i = &move - moves.data();
    return 1 + half_of(ahead.after[i] - behind.after[i]) -
           half_of(ahead.before[move.parent] - behind.before[move.parent]);
  });
}

BalancedPair::BalancedPair(const Problem& problem, const std::vector<AdditiveSet>& toward_goal,
                           const Resources& resources)
    : reversed_(problem),
      to_goal_(problem, toward_goal),
      to_start_(
          reversed_.problem,
          PatternSelector(reversed_.problem, Projection(reversed_.problem, resources), resources)
              .build(patterns_of(toward_goal))),
      forward_(to_goal_, to_start_, reversed_.problem.start(), BalancedHeuristic::Rounding::Down),
      backward_(to_start_, to_goal_, problem.start(), BalancedHeuristic::Rounding::Up) {}

}  // namespace sliding_block
