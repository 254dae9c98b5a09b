// The recursion takes a batch of positions at a time, so that the generator can use vector
// instructions and the table can fetch many entries from memory at once.
#include "search/exact/recursion.h"

namespace sliding_block {

void Searcher::search(KeySpan positions, Cost cost, Iteration& iteration) {
  if (positions.empty()) return;

  // The goal test.
  if (iteration.goal_test(positions, cost)) return;

  // The depth limit. A later iteration resumes from here, rather than from the start.
  if (iteration.is_beyond_bound(cost)) return iteration.postpone(positions, cost);

  search_children(positions, cost, iteration);
}

void Searcher::search_children(KeySpan positions, Cost cost, Iteration& iteration) {
  line_.emplace_back();
  while (!positions.empty() && !iteration.must_pause(line_.size())) {
    // The moves.
    const KeySpan batch = line_.back() =
        expander_.expand(positions, cost, iteration.highest_bound(), iteration.pruning());
    Children& children = expander_.children();

    // The transposition table.
    if (!iteration.drop_transpositions(batch, cost, children)) break;
    positions = positions.after(batch.size());

    // The recursion. A move that raises f leads beyond the bound, so only the last call goes
    // deeper.
    search(children[2], cost.after_move(2), iteration);
    search(children[1], cost.after_move(1), iteration);
    search(set_aside(children[0]), cost.after_move(0), iteration);
  }
  line_.pop_back();
  if (!positions.empty()) iteration.postpone(positions, cost);  // what a pause has left undone
}

// Moves the children to where the deeper calls will not overwrite them.
KeySpan Searcher::set_aside(Keys& children) {
  if (frames_.size() < line_.size()) frames_.emplace_back(children.width(), budget_);
  Keys& frame = frames_[line_.size() - 1];
  std::swap(frame, children);
  return frame;
}

Searcher& Searchers::of(WorkerId worker) {
  std::unique_ptr<Searcher>& searcher = searchers_[index_of(worker)];
  if (!searcher) searcher = std::make_unique<Searcher>(make_expander(), budget_);
  return *searcher;
}

}  // namespace sliding_block
