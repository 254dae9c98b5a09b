// By steps, most of a solution is spent on clearing the route of one piece, the leader. Once that
// route is known, so are the cells that each other piece must leave, and their order, which gives a
// far stronger bound. So the regression takes the leader's routes one by one.
//
// A route is a list of anchors from the leader's start, in which just those that follow each other
// are one step apart. The leader's real moves may wander, but dropping their loops and detours
// always leaves such a route, whose anchors it visits in order. At each of those times, all other
// pieces are off the leader's cells. That is all that is assumed. Between two of those times, a
// piece may cross the cells where the route has the leader stand. The leader must then have stepped
// aside and back, which costs two steps beyond the route.
//
// By slides and paths, routes are many and alike in length, and the search is quicker without a
// leader. The only route is then the empty one, which assumes nothing.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "search/regression/partial_state.h"
#include "search/regression/ways.h"

namespace sliding_block {

// The routes as a tree, in which each is the parent of those that are one anchor longer.
class Routes {
 public:
  // By piece: the anchors at which it could meet a goal.
  using Goals = std::vector<std::vector<Anchor>>;

  Routes(const Stands& stands, const Goals& goals, std::optional<int> leader,
         const Resources& resources);

  std::optional<int> leader() const { return leader_; }
  std::size_t size() const { return nodes_.size(); }
  void keep_only_empty_route() { nodes_.resize(1); }

  // Adds the route that goes on to this anchor.
  RouteId extended(RouteId route, Anchor anchor);

  // What the leader must have gone earlier, if it has gone this route by the time that it is there.
  RouteId before(RouteId route, Anchor anchor) const {
    return node(route).last == anchor ? node(route).parent : route;
  }

  // The fewest steps in which the leader can go the route and then to this anchor.
  MoveCount steps_to(RouteId route, Anchor anchor) const;
  MoveCount steps_to_goal(Anchor anchor) const { return to_goal_[anchor]; }

  // The ways by which another piece can let the leader go the route.
  const WayLists& lists() const { return lists_; }
  WayListId list_of(RouteId route, int piece) const { return node(route).lists[piece]; }

 private:
  struct Node {
    RouteId parent = RouteId::Empty;
    Anchor last = nowhere;
    MoveCount steps = -1;
    // By piece: its ways until the leader leaves the last anchor, and those that may go on later.
    std::array<WayListId, most_pieces_to_regress> early_lists{};
    std::array<WayListId, most_pieces_to_regress> lists{};
  };

  const Node& node(RouteId route) const { return nodes_[index_of(route)]; }

  const Stands& stands_;
  std::optional<int> leader_;
  WayLists lists_;
  Buffer<Node> nodes_;
  std::array<std::vector<MoveCount>, most_spots_to_regress> between_;  // two anchors of the leader
  std::vector<MoveCount> to_goal_;
};

}  // namespace sliding_block
