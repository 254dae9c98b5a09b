// One goal piece among single cells, with a few holes, on a floor of any size. Before each step of
// the piece, holes must be brought to its front, and the step leaves as many behind it.
//
//     o o o o      The step to the right needs holes on the cells marked *. The holes are alike and
//     . X X *      do not hinder each other, so the moves that this takes are the cost of the
//     . X X *      cheapest assignment of holes to those cells, by their distances round the piece.
//     o o o o      Here that is 5 + 5.
//
// If each step takes all the holes, then the piece's anchor and its last direction are the whole
// position. Dijkstra's algorithm over those pairs gives the exact moves from any position to the
// goal, and the canonical solution always takes the smallest move that lowers them.
//
// If some steps leave holes to spare, or if several steps count as one move, the same procedure
// finds a short solution, but proves nothing.
#pragma once

#include <optional>
#include <vector>

#include "search/control/method.h"
#include "search/model/problem.h"

namespace sliding_block {

enum class RelayFit : std::uint8_t { None, Inexact, Exact };

RelayFit fit_for_relay(const Problem& problem);

// Returns a solution in single steps. If the fit is exact, nothing means that there is none.
std::optional<std::vector<Move>> relay_holes(const Problem& problem, const Resources& resources);

// For a problem that fits exactly. It takes one turn.
class HoleRelay final : public Method {
 public:
  HoleRelay(const Problem& problem, const Resources& resources)
      : problem_(problem), resources_(resources) {}

  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return fewest_; }

 private:
  const Problem& problem_;
  Resources resources_;
  MoveCount fewest_ = 0;
};

}  // namespace sliding_block
