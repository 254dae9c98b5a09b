// The incumbent: the shortest solution that the methods of -any have found between them. A method
// offers each of its solutions here and goes on, so only an exact one ever reports Status::Solved.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "search/any/join_moves.h"
#include "search/control/method.h"
#include "search/model/problem.h"
#include "system/os.h"

namespace sliding_block {

class Incumbent {
 public:
  Incumbent(const Problem& problem, const Resources& resources)
      : problem_(problem), resources_(resources) {}

  const Problem& problem() const { return problem_; }
  bool exists() const { return !moves_.empty(); }
  const std::vector<Move>& moves() const { return moves_; }
  MoveCount length() const { return exists() ? static_cast<MoveCount>(moves_.size()) : no_maximum; }

  // A solution that is as long as the incumbent replaces it, since it may be easier to improve.
  // The event is counted for one that is shorter.
  void offer(std::vector<Move> moves, Event source) {
    if (std::ssize(moves) < length()) resources_.counters.count(source);
    if (std::ssize(moves) <= length()) moves_ = std::move(moves);
  }

  // For a solution in single steps, whatever the metric.
  void offer_steps(std::span<const Move> steps, Event source) {
    os::trim_heap();  // The budget no longer counts the grids of a huge tray, which have been
                      // freed.
    offer(shorten(problem_, steps, resources_), source);
  }

  // A method has found solutions of this length twice in a row. Others seldom do better then.
  void confirm(MoveCount length) { confirmed_ = length; }
  bool is_confirmed() const { return confirmed_ == length(); }

 private:
  const Problem& problem_;
  Resources resources_;
  std::vector<Move> moves_;
  MoveCount confirmed_ = 0;
};

}  // namespace sliding_block
