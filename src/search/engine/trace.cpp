#include "search/engine/trace.h"

#include <algorithm>
#include <stdexcept>

namespace sliding_block {

Trace::Trace(StoringBoard& board, MoveCount length, const Resources& resources)
    : board_(board),
      length_(length),
      resources_(resources),
      children_(board.key_width(), resources.budget),
      folded_(board.key_width(), resources.budget),
      marks_(board.key_width(), resources.budget),
      tried_(board.key_width(), resources.budget),
      options_(resources.budget),
      option_keys_(board.key_width(), resources.budget) {}

void Trace::mark_exactly(KeySpan positions, MoveCount depth) {
  has_marks_ = true;
  for (std::size_t i = 0; i < positions.size(); ++i) marks_.insert(positions[i], depth);
}

void Trace::mark(KeySpan finds, MoveCount depth, Toward end, Archive& archive) {
  mark_exactly(finds, depth);
  Keys layer(board_.key_width(), resources_.budget);
  Keys neighbours(board_.key_width(), resources_.budget);
  layer.append(finds);
  for (MoveCount left = (end == Toward::Start ? depth : length_ - depth) - 1; left > 0; --left) {
    layer.erase_notes();
    neighbours.clear();
    for (KeySpan rest = layer; !rest.empty();) {
      resources_.watch.check();
      rest = rest.after(board_.expand(rest, 0, children_).size());
      for (int excess = 0; excess <= Children::most_excess; ++excess) {
        neighbours.append(children_.with_excess(excess));
      }
    }
    archive.drop_strangers(neighbours, left);
    depth = end == Toward::Start ? left : length_ - left;
    neighbours.keep_if([&](Key key) { return marks_.insert(key, depth); });
    std::swap(layer, neighbours);
  }
}

std::vector<Move> Trace::walk(Key start, std::optional<MoveCount> estimate) {
  has_estimate_ = estimate.has_value();
  Buffer<Move> moves(resources_.budget, length_, Move{});
  std::vector<Word> position(start.begin(), start.end());
  add_options(position, 0, length_ - estimate.value_or(0));
  while (!options_.empty()) {
    resources_.watch.check();
    const Option option = options_.back();
    options_.pop_back();
    moves[option.depth - 1] = option.move;
    if (option.depth == length_) return {moves.begin(), moves.end()};

    const Key key = option_keys_[option.key];
    position.assign(key.begin(), key.end());
    position[0] &= ~note_mask;
    option_keys_.resize(options_.empty() ? 0 : options_.back().keys_in_use);
    // A position that was tried at this depth led nowhere. To forget that only costs time.
    if (tried_.footprint().count > resources_.budget.limit().count / 8) tried_.clear();
    if (tried_.insert(position, option.depth)) add_options(position, option.depth, option.slack);
  }
  throw std::logic_error("a solution was found but cannot be traced");
}

void Trace::add_options(Key position, MoveCount depth, MoveCount slack) {
  const std::size_t first = options_.size();
  board_.expand_unfolded(position, children_);
  for (int excess = 0; excess <= Children::most_excess; ++excess) {
    if (has_estimate_ && excess > slack) break;
    const Keys& children = children_.with_excess(excess);
    folded_.clear();
    folded_.append(children);
    board_.fold(folded_);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (has_marks_ && !marks_.contains(folded_[i], depth + 1)) continue;
      const Move move = board_.move_between(position, children[i]);
      options_.push_back({move, depth + 1, slack - excess, option_keys_.size(), 0});
      option_keys_.push_back(children[i]);
    }
  }
  std::sort(options_.begin() + first, options_.end(),
            [](const Option& a, const Option& b) { return a.move > b.move; });
  for (std::size_t i = first; i < options_.size(); ++i)
    options_[i].keys_in_use = option_keys_.size();
}

}  // namespace sliding_block
