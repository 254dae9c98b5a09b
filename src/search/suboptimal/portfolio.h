// The suboptimal methods as the scheduler sees them, and the shortest solution that they have found
// between them. Each turn's size is counted and not timed, so the same puzzle always gets the same
// solution. ../methods.h says which of them run on which puzzle.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "search/control/resources.h"
#include "search/suboptimal/improvement.h"
#include "search/suboptimal/restarts.h"
#include "search/suboptimal/subgoals.h"
#include "search/suboptimal/windows.h"

namespace sliding_block {

class Portfolio {
 public:
  // The start must not be solved, and the walls must not cut off any goal.
  Portfolio(const Problem& problem, Windows::Solver solver, std::size_t beams_at_once,
            const Resources& resources);

  const std::optional<PlanImprovement>& best() const { return best_; }

  // Whether two beams have found solutions as short as the best. Others seldom do better then.
  bool is_confirmed() const { return best_ && best_->solution().size() == agreed_; }

  // One turn of each method. A solution goes to `best`, and so the outcome is Undecided unless the
  // method has proved that there is none. The last two need a solution.
  Outcome run_planner(Effort effort);
  Outcome solve_by_subgoals(Effort effort);
  Outcome search_by_width(Effort effort);
  Outcome run_beams(Effort breadth);
  Outcome improve(Effort effort);
  void shorten_windows(Effort effort);

 private:
  Outcome offer_steps(Outcome steps, Event if_solved);
  void offer(std::vector<Move> moves, Event source);

  const Problem& problem_;
  Resources resources_;
  std::optional<Subgoals> subgoals_;
  std::optional<Restarts> restarts_;
  std::size_t beams_at_once_;
  std::mt19937 random_;           // gives the beams their seeds
  std::size_t by_last_beam_ = 0;  // the length of its solution
  std::size_t agreed_ = 0;        // a length that two beams in a row have found
  Windows windows_;
  std::optional<PlanImprovement> best_;
};

}  // namespace sliding_block
