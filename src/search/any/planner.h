// A planner for roomy trays, where so many moves are possible that a search over whole positions
// gets nowhere. It plans for one piece at a time, and clears obstacles recursively.
//
// Each goal piece follows its cheapest route, in which other pieces count as a cost and not as
// walls. A piece that blocks the next step is moved aside by the same procedure, which may in turn
// move other pieces. Cells that could not be cleared cost more on later routes. The planner is
// incomplete: it finds a solution or gives up, and giving up proves nothing.
#pragma once

#include <optional>
#include <vector>

#include "search/any/incumbent.h"

namespace sliding_block {

// Whether the tray has enough holes for pieces to be moved aside.
bool has_room_to_plan(const Problem& problem, const Tuning::Any& tuning);

// Finds a solution in single steps. It gives up once it has spent the effort, plus a little for
// each cell.
std::optional<std::vector<Move>> plan(const Puzzle& puzzle, Effort effort,
                                      const Resources& resources);

// Plans anew in each turn.
class Planning final : public Method {
 public:
  Planning(Incumbent& incumbent, const Resources& resources)
      : incumbent_(incumbent), resources_(resources) {}

  Turn take_turn(Effort effort) override;

 private:
  Incumbent& incumbent_;
  Resources resources_;
};

}  // namespace sliding_block
