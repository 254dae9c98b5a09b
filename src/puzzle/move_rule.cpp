#include "puzzle/move_rule.h"

#include <functional>
#include <map>
#include <optional>

#include "puzzle/flaw.h"

namespace sliding_block {

std::vector<Cell> MoveRule::anchors_along(Direction edge) const {
  const auto [corner, size] = shape_->bounds();
  const Size room{tray_->size().height - size.height + 1, tray_->size().width - size.width + 1};
  const Offset first{edge == Direction::Down ? room.height - 1 : 0,
                     edge == Direction::Right ? room.width - 1 : 0};
  const Offset to_anchor = corner * -1;
  std::vector<Cell> anchors;
  for_each_cell(is_vertical(edge) ? Size{1, room.width} : Size{room.height, 1}, [&](Cell along) {
    if (may_stand(along + first + to_anchor)) anchors.push_back(along + first + to_anchor);
  });
  return anchors;
}

std::vector<Goal> goals_in_lanes(const Puzzle& puzzle) {
  if (std::none_of(puzzle.goals.begin(), puzzle.goals.end(), std::mem_fn(&Goal::has_choice)))
    return puzzle.goals;
  Puzzle narrowed = puzzle;
  for (Goal& goal : narrowed.goals) {
    if (goal.has_choice()) goal.places = places_in_lane(goal.places, puzzle.piece(*goal.piece));
  }
  return find_flaw(narrowed) ? puzzle.goals : narrowed.goals;
}

Places places_in_lane(const Places& places, const Piece& piece) {
  std::vector<Cell> within(places.begin(), places.end());
  std::erase_if(within, [&](Cell place) {
    return (!piece.mobility.vertical && place.row != piece.anchor.row) ||
           (!piece.mobility.horizontal && place.column != piece.anchor.column);
  });
  return within.empty() ? places : Places(std::move(within));
}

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
