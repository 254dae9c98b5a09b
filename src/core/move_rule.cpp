#include "core/move_rule.h"

#include <map>

namespace sliding_block {

// A piece that a goal names is a kind by itself. The other pieces have one kind for each likeness.
Kinds::Kinds(const Puzzle& puzzle) {
  std::map<Likeness, MoveRule> known_rules;
  const auto add_kind = [&](const auto& like) {
    rules.push_back(known_rules.try_emplace(likeness_of(like), puzzle, like.shape, like.mobility)
                        .first->second);
    return static_cast<KindId>(rules.size() - 1);
  };
  std::map<Likeness, KindId> shared;
  const auto shared_kind = [&](const auto& like) {
    const auto [entry, is_new] = shared.try_emplace(likeness_of(like));
    if (is_new) entry->second = add_kind(like);
    return entry->second;
  };

  std::vector<std::optional<KindId>> own(puzzle.pieces.size());
  by_goal.reserve(puzzle.goals.size());
  for (const Goal& goal : puzzle.goals) {
    by_goal.push_back(goal.piece ? add_kind(puzzle.piece(*goal.piece)) : shared_kind(goal));
    if (goal.piece) own[index_of(*goal.piece)] = by_goal.back();
  }
  by_piece.reserve(own.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    by_piece.push_back(own[i] ? *own[i] : shared_kind(puzzle.pieces[i]));
  }
}

}  // namespace sliding_block
