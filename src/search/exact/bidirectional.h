// Bidirectional search (Pohl, 1971): one breadth-first search from the start, and one from all the
// goal states. Each iteration takes the side with the smaller open list one move deeper, and each
// position that it reaches is looked up in the other side's table.
//
// Suppose that the sides have reached all positions up to the depths A and B, and have none in
// common. Then no solution has A + B moves or fewer. The next iteration meets every solution of
// A + B + 1 moves, all at one depth. So the search ends with the first iteration in which the sides
// meet.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "search/control/method.h"
#include "search/exact/canonical_walk.h"
#include "search/exact/deepening.h"

namespace sliding_block {

class BidirectionalSearch final : public Method {
 public:
  // `for_each_goal_state` must be able to list the problem's goal states, and the start must not be
  // one of them. A copy of the marks goes to `marks`, unless that is null.
  BidirectionalSearch(const Problem& problem, MarkedPositions* marks,
                      const GeneratorFactory& factory, const Resources& resources);

  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return lower_bound_; }

 private:
  // A side's goals are the positions that the other side has reached.
  struct Side final : Target {
    Side(BidirectionalSearch& owner, const GeneratorFactory& factory);

    bool test(KeySpan positions, Cost cost) override;
    bool must_store(Cost cost) const override { return cost.g <= bound || !search.have_met_; }

    BidirectionalSearch& search;
    Engine engine;
    ClosedList closed_list;
    std::optional<Deepening> deepening;
    MoveCount bound = 0;  // of its latest iteration
  };

  Side& choose_side();
  void meet(Key position, MoveCount from_start, MoveCount from_goal);
  Turn reconstruct();

  const Problem& problem_;
  MarkedPositions* copy_of_marks_;
  Resources resources_;
  ZeroHeuristic zero_;
  MoveCount lower_bound_ = 1;
  Side forward_;
  Side backward_;

  std::mutex mutex_;
  std::atomic<bool> have_met_ = false;
  Keys meetings_;                // the positions that both sides have reached
  MoveCount meeting_depth_ = 0;  // their moves from the start
};

}  // namespace sliding_block
