// Shortens a long solution one stretch at a time. The pieces that move in a window of the solution
// make a small puzzle, in which all other pieces are walls and the goal is the window's last
// position. If the exact search finds fewer moves for that puzzle, they replace the window.
//
// This suits the solutions of the planner and of subgoals, whose trays have too many moves for a
// neighbourhood search to see far.
#pragma once

#include <functional>
#include <vector>

#include "search/any/incumbent.h"

namespace sliding_block {

class Windows final : public Method {
 public:
  // Looks for a solution of at most so many moves, and is undecided after about the effort.
  using Solver = std::function<Outcome(const Problem&, MoveCount most, Effort)>;

  Windows(Incumbent& incumbent, Solver solver, const Resources& resources);

  // Goes on from window to window. The windows grow with each pass over the solution, as long as
  // the exact search can decide most of them.
  Turn take_turn(Effort effort) override;

 private:
  void go_on_with_pass(std::vector<Move>& solution, Effort enough);
  Outcome solve(const Puzzle& window, MoveCount most);
  void begin_next_pass(std::size_t moves);

  Incumbent& incumbent_;
  const Problem& problem_;
  Solver solver_;
  Resources resources_;
  std::size_t first_ = 0;  // the move at which the next window begins
  std::size_t length_;
  Effort effort_for_each_;
  int decided_minus_undecided_ = 0;  // in this pass
};

}  // namespace sliding_block
