#include "search/exact/expander.h"

#include <algorithm>
#include <array>
#include <vector>

#include "system/invariant.h"

namespace sliding_block {

Expander::Expander(const Problem& problem, const MoveGenerator& generator,
                   const Heuristic& heuristic, MemoryBudget& budget)
    : problem_(problem),
      generator_(generator.clone()),
      heuristic_(heuristic),
      unsorted_(budget),
      scratch_(budget),
      moves_{MoveList(budget), MoveList(budget), MoveList(budget)},
      children_{Keys(generator.key_width(), budget), Keys(generator.key_width(), budget),
                Keys(generator.key_width(), budget)} {}

KeySpan Expander::sort_moves(KeySpan positions, std::span<const MoveCount> h, Pruning pruning) {
  const KeySpan batch = generator_->list_moves(positions, pruning, unsorted_);
  INVARIANT(have_heuristic(batch, h));
  for (MoveList& list : moves_) list.clear();
  heuristic_.sort_moves({batch, h, *generator_, scratch_}, unsorted_, moves_);
  return batch;
}

KeySpan Expander::expand(KeySpan positions, Cost cost, MoveCount highest_f, Pruning pruning) {
  std::array<MoveCount, largest_batch> all;
  positions = positions.first(largest_batch);
  std::fill_n(all.begin(), positions.size(), cost.h());
  const KeySpan batch = sort_moves(positions, std::span(all).first(positions.size()), pruning);
  for (int delta_f = max_delta_f; delta_f >= 0; --delta_f) {
    children_[delta_f].clear();
    if (cost.f + delta_f > highest_f || moves_[delta_f].empty()) continue;
    generator_->make_children(moves_[delta_f], KeyForm::Canonical, children_[delta_f]);
    heuristic_.update_memos(moves_[delta_f], children_[delta_f]);
  }
  return batch;
}

// The search only adds up changes in the heuristic. This check works out each position's from
// scratch, unless the pieces are so many that the search would do little else.
bool Expander::have_heuristic(KeySpan batch, std::span<const MoveCount> h) {
  constexpr std::size_t most_pieces = 256;
  if (problem_.puzzle.pieces.size() > most_pieces) return true;
  const std::vector<Arrangement> positions =
      positions_of_batch(*generator_, batch.size(), problem_);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const MoveCount actual = heuristic_.of(positions[i]);
    if (heuristic_.is_consistent() ? actual != h[i] : actual > h[i]) return false;
  }
  return true;
}

}  // namespace sliding_block
