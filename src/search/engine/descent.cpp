#include "search/engine/descent.h"

#include <utility>

namespace sliding_block {

// The textbook recursion, a batch of positions at a time, so that the board can use vector
// instructions and the table can fetch many entries at once.
void Descent::descend(KeySpan positions, Level level, Memory& memory) {
  const auto [bound, depth] = level;
  const std::size_t recursion = line_.size();
  line_.push_back(positions);

  if (depth == bound && !positions.empty()) {  // No moves are left, so none are needed: solved.
    memory.found(line_, level);
    positions = {};
  }

  while (!positions.empty() && !memory.must_pause(recursion)) {
    const KeySpan batch = line_.back() = board_->expand(positions, bound - depth, children_);
    if (!memory.admit(batch, level, children_)) break;
    positions = positions.after(batch.size());

    // Cut each branch where depth + estimate > bound, and keep it for a later iteration.
    for (int excess = 1; excess <= Children::most_excess; ++excess) {
      memory.keep(children_.with_excess(excess), {bound + excess, depth + 1});
    }
    descend(set_aside(children_.within_bound()), {bound, depth + 1}, memory);
  }

  memory.keep(positions, level);  // whatever a pause has left undone
  line_.pop_back();
}

// Moves the children to where the deeper levels will not overwrite them.
KeySpan Descent::set_aside(Keys& children) {
  if (frames_.size() < line_.size()) frames_.emplace_back(children.width(), budget_);
  Keys& frame = frames_[line_.size() - 1];
  std::swap(frame, children);
  return frame;
}

}  // namespace sliding_block
