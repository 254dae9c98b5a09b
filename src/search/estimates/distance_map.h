// For one kind: how many moves a piece needs from each anchor to the nearest of the kind's goals,
// if no other piece is in the way.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "search/model/problem.h"
#include "search/resources/buffer.h"
#include "search/resources/resources.h"

namespace sliding_block {

class DistanceMap {
 public:
  static constexpr MoveCount unreachable = 1 << 30;

  enum class Method : std::uint8_t {
    Table,      // measured round the walls
    OpenFloor,  // for a single goal: as if there were no walls
    Placed,     // 0 on a goal, and 1 elsewhere
  };

  DistanceMap(const Problem& problem, const Kind& kind, Method method, const Resources& resources);

  Method method() const { return method_; }

  // A goal that stays empty whatever is moved, because the walls part it from too many of the
  // kind's pieces. Only a table can tell, and its distances are then of no use.
  std::optional<Cell> stranded_goal() const { return stranded_goal_; }

  MoveCount at(Spot anchor) const {
    return method_ == Method::Table ? table_[anchor] : without_table(anchor);
  }

 private:
  MoveCount without_table(Spot anchor) const;

  const Problem* problem_;
  const Kind* kind_;
  Method method_;
  Buffer<MoveCount> table_;  // by spot
  std::optional<Cell> stranded_goal_;
};

}  // namespace sliding_block
