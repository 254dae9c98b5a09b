#include "search/regression/routes.h"

#include <algorithm>

namespace sliding_block {
namespace {

// A piece seldom goes much farther than its goal. One that has a goal has many ways there, but with
// a leader each route needs lists of its own, so it pays to keep them all short.
WayLists::Detail detail_for(const Stands& stands, int piece, const std::vector<Anchor>& goals,
                            bool has_leader) {
  constexpr MoveCount spare_moves = 4;
  constexpr int few_blockers = 4;
  constexpr std::size_t few_ways = 6;
  constexpr std::size_t many_ways = 64;
  if (goals.empty())
    return {spare_moves, has_leader ? most_pieces_to_regress : few_blockers, few_ways};
  MoveCount farthest = 0;
  for (const Anchor goal : goals) farthest = std::max(farthest, stands.at(piece, goal).distance);
  return {farthest + spare_moves, most_pieces_to_regress, has_leader ? few_ways : many_ways};
}

}  // namespace

Routes::Routes(const Stands& stands, const Goals& goals, std::optional<int> leader,
               const Resources& resources)
    : stands_(stands),
      leader_(leader),
      lists_(stands, resources),
      nodes_(resources.budget, 1, Node{}) {
  for (int piece = 0; piece < stands.pieces(); ++piece) {
    if (piece == leader) continue;
    nodes_[0].lists[piece] = nodes_[0].early_lists[piece] =
        lists_.add(piece, detail_for(stands, piece, goals[piece], leader.has_value()));
  }
  if (!leader) return;
  const auto steps_from = [&](std::vector<Anchor> ends) { return stands.distances(*leader, ends); };
  for (const Anchor anchor : stands.reach_of(*leader)) between_[anchor] = steps_from({anchor});
  to_goal_ = steps_from(goals[*leader]);
}

RouteId Routes::extended(RouteId route, Anchor anchor) {
  Node longer{route, anchor, node(route).steps + 1};
  const CellSet& cells = stands_.at(*leader_, anchor).cells;
  for (int piece = 0; piece < stands_.pieces(); ++piece) {
    if (piece == leader_) continue;
    longer.early_lists[piece] =
        lists_.with_leader_on(node(route).early_lists[piece], cells, anchor);
    longer.lists[piece] = lists_.with_leader_on(longer.early_lists[piece], {}, nowhere);
  }
  nodes_.push_back(longer);
  return static_cast<RouteId>(nodes_.size() - 1);
}

MoveCount Routes::steps_to(RouteId route, Anchor anchor) const {
  if (route == RouteId::Empty) return stands_.at(*leader_, anchor).distance;
  return node(route).steps + between_[node(route).last][anchor];
}

}  // namespace sliding_block
