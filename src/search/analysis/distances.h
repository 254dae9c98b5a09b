// The estimate: how far the pieces are from their goals if only the walls are in the way.
//
// A piece's distance is the number of moves, in the problem's metric, to the nearest goal of its
// kind. A kind with g goals counts its g smallest distances, and the estimate is the sum over
// kinds.
//
// It is zero just when every goal is filled, since no two pieces share an anchor. One move changes
// one distance by at most one, so it changes the sum by at most one. The estimate is therefore
// consistent, and never more than the number of moves that are left.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "search/analysis/problem.h"
#include "search/resources/buffer.h"
#include "search/resources/resources.h"

namespace sliding_block {

class Distances {
 public:
  static constexpr MoveCount unreachable = 1 << 30;

  // A step is a slide and a slide is a path, so a distance in a coarser metric than the problem's
  // is consistent too.
  Distances(const Problem& problem, Metric metric, const Resources& resources);
  Distances(const Problem& problem, const Resources& resources)
      : Distances(problem, problem.metric, resources) {}

  // Whether the estimate is just 1 until the goal is reached, and so cannot rise on the way there.
  bool is_flat() const { return metric_ == Metric::Path && problem_.puzzle.goals.size() == 1; }

  // For a kind that has goals.
  MoveCount of(KindId kind, Cell anchor) const;

  // A goal that stays empty whatever is moved, because its kind has too few pieces on its side of
  // the walls.
  struct Stranded {
    KindId kind;
    Cell goal;
  };
  const std::optional<Stranded>& stranded_goal() const { return stranded_; }

  // Needs every goal to be within reach.
  MoveCount estimate_of_start() const;

  // The distances of the kind's pieces at the start, smallest first.
  std::vector<MoveCount> sorted_at_start(KindId kind) const;

 private:
  const Problem& problem_;
  Metric metric_;
  std::vector<Buffer<MoveCount>> tables_;  // by kind and cell; empty where a formula serves
  std::optional<Stranded> stranded_;
};

// How the estimate changes when a piece goes from distance `from` to distance `to`, which differ by
// at most one. `nearer` is the number of its kind whose distance is at most the smaller of the two,
// before the move: the change counts only if that leaves the piece among the `goals` nearest.
constexpr int change_of_estimate(MoveCount from, MoveCount to, std::size_t nearer,
                                 std::size_t goals) {
  if (to < from) return nearer < goals ? -1 : 0;
  return to > from && nearer <= goals ? 1 : 0;
}

}  // namespace sliding_block
