// It takes a batch of positions at a time, so that the generator can use vector instructions and
// the table can fetch many entries at once.
#include "search/engine/searcher.h"

#include <utility>

namespace sliding_block {

void Searcher::search(KeySpan positions, Level level, Iteration& iteration) {
  if (positions.empty()) return;

  // The goal test. A position with an estimate above zero cannot be solved.
  if (level.estimate() == 0 && iteration.goal_test(positions, level)) return;

  // The depth limit. A later iteration resumes from here, rather than from the start.
  if (iteration.is_beyond_bound(level)) return iteration.postpone(positions, level);

  search_children(positions, level, iteration);
}

void Searcher::search_children(KeySpan positions, Level level, Iteration& iteration) {
  line_.emplace_back();
  while (!positions.empty() && !iteration.must_pause(line_.size())) {
    // The moves.
    line_.back() =
        expander_.expand(positions, level.estimate(), iteration.highest_bound() - level.bound);
    Children& children = expander_.children();

    // The transposition table.
    if (!iteration.drop_transpositions(line_.back(), level, children)) break;
    positions = positions.after(line_.back().size());

    // The recursion. Children with an excess are beyond the bound, and return at once.
    search(children[2], level.after_move(2), iteration);
    search(children[1], level.after_move(1), iteration);
    search(set_aside(children[0]), level.after_move(0), iteration);
  }
  line_.pop_back();
  if (!positions.empty()) iteration.postpone(positions, level);  // what a pause has left undone
}

// Moves the children to where the deeper calls will not overwrite them.
KeySpan Searcher::set_aside(Keys& children) {
  if (frames_.size() < line_.size()) frames_.emplace_back(children.width(), budget_);
  Keys& frame = frames_[line_.size() - 1];
  std::swap(frame, children);
  return frame;
}

}  // namespace sliding_block
