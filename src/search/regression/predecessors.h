// The moves of the regression: the partial states from which one move leads to a given one.
//
// That move is either any move of a placed piece, or the last move of an unplaced one. The latter
// ends off the used cells. It must begin on one, or a shortest solution would leave it out. It may
// also be taken to stop as soon as it is off them, since going farther would only use more cells.
#pragma once

#include <array>
#include <vector>

#include "search/regression/relaxation.h"

namespace sliding_block {

// Each thread needs its own.
class Predecessors {
 public:
  Predecessors(const Stands& stands, const Routes& routes, const Resources& resources)
      : stands_(stands),
        routes_(routes),
        relaxation_(stands, routes, resources),
        paths_(resources.budget) {}

  Relaxation& relaxation() { return relaxation_; }

  // Appends those that pass the relaxation's test. It must have just considered the state.
  void list(const PartialState& state, Buffer<PartialState>& found);

 private:
  void take_back_moves_to(int piece, Anchor to);
  void go_back(const Undoing& so_far, std::size_t direction);
  void go_back_along_paths();
  void try_move(const Undoing& move);

  const Stands& stands_;
  const Routes& routes_;
  Relaxation relaxation_;

  const PartialState* state_ = nullptr;
  Buffer<PartialState>* found_ = nullptr;
  CellSet obstacles_;  // the cells of the other placed pieces

  // For paths: those that are yet to be extended, and by anchor, the best that begin there.
  Buffer<Undoing> paths_;
  std::array<std::vector<Undoing>, most_spots_to_regress> best_paths_;
};

}  // namespace sliding_block
