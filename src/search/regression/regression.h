// Regression (Waldinger, 1975): a search backward from the goal, over partial states. It serves
// trays on which a few pieces have goals and many others are merely in the way. A forward search
// there tries every set of idle moves. This one moves a piece only if a later move needs its cells.
//
// It is iterative deepening again. Each iteration searches all partial states that the start might
// reach with the moves that are left (see relaxation.h), until one of them includes the start.
//
// After that iteration, each position of each shortest solution belongs to a stored state with as
// many moves to go. This follows by induction from the goal: the move out of the position is one
// that predecessors.h takes back, or else the position would be nearer the goal than it is. And any
// position of a stored state can reach the goal in that state's moves. So the canonical solution
// always takes the smallest move into such a state, and meets no dead end.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "search/control/method.h"
#include "search/regression/predecessors.h"

namespace sliding_block {

class Regression final : public Method {
 public:
  static bool suits(const Problem& problem);

  Regression(const Problem& problem, const Resources& resources);

  // It never proves that there is no solution. It gives up if a solution would be very long.
  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return bound_; }

 private:
  struct Worker {
    Predecessors predecessors;
    Buffer<PartialState> stack;  // the predecessors that its calls have yet to search
  };

  void plan_routes(std::optional<int> leader);
  void begin_iteration();
  void follow_routes(RouteId route, Anchor anchor, CellSet passed);
  void open_goal_states(RouteId route, std::optional<Anchor> leader_at);
  void run_round(Effort end);
  void search_open_states(Worker& worker, Effort end);
  void search(const PartialState& state, Worker& worker, Effort end);
  std::vector<Move> canonical_solution() const;

  const Problem& problem_;
  Resources resources_;
  Stands stands_;
  std::vector<PartialState> goal_states_;
  Routes::Goals goals_;
  std::optional<Routes> routes_;
  std::deque<Worker> workers_;
  StateTable table_;
  MoveCount bound_ = 1;
  std::atomic<bool> has_met_start_ = false;
  std::atomic<bool> round_is_ending_ = false;
  std::mutex mutex_;
  Buffer<PartialState> open_;  // stored in this iteration, but not yet searched
};

}  // namespace sliding_block
