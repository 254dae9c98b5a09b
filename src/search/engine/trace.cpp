#include "search/engine/trace.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

Trace::Trace(const Problem& problem, Expander expander, MoveCount length,
             const Resources& resources)
    : problem_(problem),
      expander_(std::move(expander)),
      length_(length),
      resources_(resources),
      marks_(expander_.generator().key_width(), resources.budget),
      tried_(expander_.generator().key_width(), resources.budget),
      options_(resources.budget),
      option_keys_(expander_.generator().key_width(), resources.budget),
      scratch_(expander_.generator().key_width(), resources.budget) {}

void Trace::mark(KeySpan finds, MoveCount depth, Toward end, Archive& archive) {
  has_marks_ = true;
  for (std::size_t i = 0; i < finds.size(); ++i) marks_.insert(finds[i], depth);
  MoveGenerator& generator = expander_.generator();
  MoveList moves(resources_.budget);
  Keys layer(generator.key_width(), resources_.budget);
  Keys neighbours(generator.key_width(), resources_.budget);
  layer.append(finds);
  for (MoveCount left = (end == Toward::Start ? depth : length_ - depth) - 1; left > 0; --left) {
    layer.erase_notes();
    neighbours.clear();
    for (KeySpan rest = layer; !rest.empty();) {
      resources_.clock.check();
      rest = rest.after(generator.list_moves(rest, moves).size());
      generator.make_children(moves, Folding::Folded, neighbours);
    }
    archive.drop_strangers(neighbours, left);
    depth = end == Toward::Start ? left : length_ - left;
    neighbours.keep_if([&](Key key) { return marks_.insert(key, depth); });
    std::swap(layer, neighbours);
  }
}

std::vector<Move> Trace::walk(MoveCount estimate) {
  Buffer<Move> moves(resources_.budget, length_, Move{});
  Keys position(option_keys_.width(), resources_.budget);
  expander_.generator().append_key(problem_.start(), Folding::Unfolded, position);
  add_options(position[0], {estimate, 0});
  while (!options_.empty()) {
    resources_.clock.check();
    const Option option = options_.back();
    options_.pop_back();
    position.clear();
    position.push_back(option_keys_[option.key]);
    position.erase_notes();
    option_keys_.resize(options_.empty() ? 0 : options_.back().keys_in_use);

    moves[option.level.depth - 1] = option.move;
    if (option.level.depth == length_) {
      if (is_solved(position[0])) return {moves.begin(), moves.end()};
      continue;
    }
    // A position that was tried at this depth led nowhere. To forget that only costs time.
    if (tried_.footprint().count > resources_.budget.limit().count / 8) tried_.clear();
    if (tried_.insert(position[0], option.level.depth)) add_options(position[0], option.level);
  }
  return {};
}

bool Trace::is_solved(Key position) {
  scratch_.clear();
  expander_.generator().select_solved(KeySpan(position), scratch_);
  return !scratch_.empty();
}

void Trace::add_options(Key position, Level level) {
  const std::size_t first = options_.size();
  expander_.expand(KeySpan(position), level.estimate(), length_ - level.bound);
  // The last move must pass the goal test instead.
  const bool needs_mark = has_marks_ && level.depth + 1 < length_;
  for (int excess = 0; excess <= most_excess; ++excess) {
    const MoveList& moves = expander_.moves()[excess];
    const Keys& folded = expander_.children()[excess];
    if (folded.size() != moves.size()) continue;  // A key has overflowed.
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (needs_mark && !marks_.contains(folded[i], level.depth + 1)) continue;
      const Move move{problem_.floor.cell_at(moves[i].from), problem_.floor.cell_at(moves[i].to)};
      options_.push_back({move, level.after_move(excess), option_keys_.size(), 0});
      expander_.generator().make_children({&moves[i], 1}, Folding::Unfolded, option_keys_);
    }
  }
  std::sort(options_.begin() + first, options_.end(),
            [](const Option& a, const Option& b) { return a.move > b.move; });
  for (std::size_t i = first; i < options_.size(); ++i)
    options_[i].keys_in_use = option_keys_.size();
}

}  // namespace sliding_block
