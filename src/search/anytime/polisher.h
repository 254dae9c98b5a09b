// A solution, and how far round it the search for a shorter one has come.
#pragma once

#include <vector>

#include "search/model/problem.h"
#include "search/resources/resources.h"

namespace sliding_block {

class Polisher {
 public:
  Polisher(const Problem& problem, std::vector<Move> solution);

  const std::vector<Move>& solution() const { return solution_; }
  MoveCount length() const { return static_cast<MoveCount>(solution_.size()); }

  // Leaves out needless moves and takes short cuts, for about so many states. It looks farther
  // whenever it finds nothing. The problem must suit Levels.
  void polish(StateCount effort, const Resources& resources);

 private:
  const Problem* problem_;
  std::vector<Move> solution_;
  bool has_changed_ = true;
  StateCount positions_;    // to gather round it next
  StateCount next_effort_;  // that this should take
};

}  // namespace sliding_block
