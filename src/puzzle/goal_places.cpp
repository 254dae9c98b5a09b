#include "puzzle/goal_places.h"

#include <functional>

#include "core/flaw.h"

namespace sliding_block {

std::vector<Cell> anchors_along(Direction edge, const MoveRule& piece, Size tray) {
  const auto [corner, size] = piece.shape().bounds();
  const Size room{tray.height - size.height + 1, tray.width - size.width + 1};
  const Offset first{edge == Direction::Down ? room.height - 1 : 0,
                     edge == Direction::Right ? room.width - 1 : 0};
  const Offset to_anchor = corner * -1;
  std::vector<Cell> anchors;
  for_each_cell(is_vertical(edge) ? Size{1, room.width} : Size{room.height, 1}, [&](Cell along) {
    if (piece.may_stand(along + first + to_anchor)) anchors.push_back(along + first + to_anchor);
  });
  return anchors;
}

Places places_in_lane(const Places& places, const Piece& piece) {
  std::vector<Cell> within(places.begin(), places.end());
  std::erase_if(within, [&](Cell place) { return !is_in_lane(place, piece); });
  return within.empty() ? places : Places(std::move(within));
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

}  // namespace sliding_block
