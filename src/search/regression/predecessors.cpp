#include "search/regression/predecessors.h"

#include <algorithm>

namespace sliding_block {

void Predecessors::list(const PartialState& state, Buffer<PartialState>& found) {
  state_ = &state;
  found_ = &found;
  CellSet covered;
  for (int piece = 0; piece < stands_.pieces(); ++piece) {
    if (state.is_placed(piece)) covered |= stands_.at(piece, state.anchors[piece]).cells;
  }
  for (int piece = 0; piece < stands_.pieces(); ++piece) {
    if (!relaxation_.may_move(piece)) continue;
    obstacles_ = covered;
    if (state.is_placed(piece)) {
      obstacles_ ^= stands_.at(piece, state.anchors[piece]).cells;
      take_back_moves_to(piece, state.anchors[piece]);
    } else if (const auto& options = relaxation_.options_of(piece);
               options.back().way.end == nowhere) {
      for (const Anchor to : stands_.reach_of(piece)) {
        if (state.admits(piece, to, stands_)) take_back_moves_to(piece, to);
      }
    } else {
      Anchor to = nowhere;
      for (const Relaxation::Option& option : options) {
        if (option.way.end != to) take_back_moves_to(piece, to = option.way.end);
      }
    }
    if (!paths_.empty()) go_back_along_paths();
  }
}

void Predecessors::take_back_moves_to(int piece, Anchor to) {
  const Stand& stand = stands_.at(piece, to);
  const Undoing no_step{piece, to, state_->used | stand.cells, stand.blockers, state_->route};
  for (std::size_t direction = 0; direction < all_directions.size(); ++direction)
    go_back(no_step, direction);
}

// Lets the move begin one step farther in this direction, and by slides, several.
void Predecessors::go_back(const Undoing& so_far, std::size_t direction) {
  const int piece = so_far.piece;
  const Anchor from = stands_.at(piece, so_far.from).after_step[direction];
  if (from == nowhere) return;
  const Stand& stand = stands_.at(piece, from);
  if (meet(stand.cells, obstacles_)) return;
  if (!state_->is_placed(piece) && !meet(stand.cells, state_->used)) return;
  const Undoing move{piece, from, so_far.used | stand.cells, so_far.blockers | stand.blockers,
                     piece == routes_.leader() ? routes_.before(so_far.route, from) : so_far.route};
  if (!relaxation_.may_sweep(piece, move.blockers)) return;
  if (stands_.metric() == Metric::Path) return paths_.push_back(move);
  try_move(move);
  if (stands_.metric() == Metric::Slide) go_back(move, direction);
}

// Many paths can lead from one anchor. A path is dropped if another uses only some of its cells.
void Predecessors::go_back_along_paths() {
  const int piece = paths_[0].piece;
  for (std::size_t next = 0; next < paths_.size();) {
    const Undoing path = paths_[next++];
    std::vector<Undoing>& rivals = best_paths_[path.from];
    const auto is_no_worse = [&](const Undoing& rival) { return is_subset(rival.used, path.used); };
    relaxation_.add_work(4 + rivals.size() / 4);
    if (path.from == state_->anchors[piece] ||
        std::any_of(rivals.begin(), rivals.end(), is_no_worse))
      continue;
    std::erase_if(rivals, [&](const Undoing& rival) { return is_subset(path.used, rival.used); });
    rivals.push_back(path);
    for (std::size_t direction = 0; direction < all_directions.size(); ++direction)
      go_back(path, direction);
  }
  paths_.clear();
  for (const Anchor from : stands_.reach_of(piece)) {
    for (const Undoing& path : best_paths_[from]) try_move(path);
    best_paths_[from].clear();
  }
}

void Predecessors::try_move(const Undoing& move) {
  if (!relaxation_.is_feasible_before(move)) return;
  PartialState& earlier = *found_->extend(1) = *state_;
  earlier.anchors[move.piece] = move.from;
  earlier.used = move.used;
  earlier.route = move.route;
  ++earlier.moves;
}

}  // namespace sliding_block
