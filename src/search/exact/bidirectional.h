// Bidirectional search (Pohl, 1971): one search from the start and one from all the goal states.
// Each iteration raises the bound of the side with the smaller open list, and each position that a
// side reaches is looked up in the other side's table.
//
// The two heuristics must be balanced: their sum is the same number C for every position. Two zero
// heuristics are, and make both sides breadth first. With those of balanced_heuristic.h the search
// is BAE* (Sadhukhan, 2013).
//
// On a solution of L moves, a position's forward f and backward f then add up to L + C. Suppose
// that the sides have searched all positions up to the bounds A and B, and that L + C <= A + B + 1.
// The solution's first position with a forward f above A has been generated from its predecessor.
// Its backward f is at most B, so the other side has reached it too. Thus every solution that short
// has been met, and the search ends once the shortest that it has met is one of them.
#pragma once

#include <mutex>
#include <optional>

#include "search/control/method.h"
#include "search/exact/canonical_walk.h"
#include "search/exact/deepening.h"

namespace sliding_block {

class BidirectionalSearch final : public Method {
 public:
  // `for_each_goal_state` must be able to list the problem's goal states, and the backward
  // heuristic must have the same value for all of them. A copy of the marks goes to `marks`, unless
  // that is null.
  BidirectionalSearch(const Problem& problem, const Heuristic& forward, const Heuristic& backward,
                      MarkedPositions* marks, const GeneratorFactory& factory,
                      const Resources& resources);

  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return lower_bound_; }

  // Whether it has met a solution that is as short as the lower bound.
  bool is_in_last_iteration() const { return shortest_ <= lower_bound_; }

 private:
  // A side's goals are the positions that the other side has reached.
  struct Side final : Target {
    Side(BidirectionalSearch& owner, const Heuristic& heuristic, const GeneratorFactory& factory);

    bool test(KeySpan positions, Cost cost) override;
    bool must_store(Cost cost) const override;

    BidirectionalSearch& search;
    Engine engine;
    ClosedList closed_list;
    std::optional<Deepening> deepening;
    MoveCount bound = 0;  // of its latest iteration
  };

  MoveCount shortest_unmet(MoveCount ahead, MoveCount behind, const Heuristic& heuristic) const;
  Side& choose_side();
  void meet(Key position, MoveCount length, MoveCount depth);
  Turn reconstruct();

  const Problem& problem_;
  MarkedPositions* copy_of_marks_;
  Resources resources_;
  MoveCount sum_of_heuristics_;
  MoveCount lower_bound_;
  Side forward_;
  Side backward_;

  std::mutex mutex_;
  std::atomic<MoveCount> shortest_ = no_maximum;  // of the solutions that have been met
  KeysByDepth meetings_;                          // on those shortest ones
};

}  // namespace sliding_block
