// Iterative deepening from the start, guided by an estimate. Its solution is the canonical one.
#pragma once

#include <optional>
#include <vector>

#include "search/engine/deepening.h"
#include "search/engine/engine.h"
#include "search/engine/trace.h"
#include "search/strategies/strategy.h"

namespace sliding_block {

class Guided final : public Strategy {
 public:
  // It calls the puzzle unsolvable if every solution is longer than the maximum.
  Guided(const Problem& problem, const Estimate& estimate, MoveCount maximum,
         GeneratorFactory& factory, const Resources& resources);

  Outcome advance() override;
  MoveCount lower_bound() const override { return lower_bound_; }

  // About this many of the positions that wait to be searched.
  std::vector<Arrangement> sample(std::size_t count);

 private:
  Outcome trace();
  std::vector<Move> walk_with_marks();
  std::optional<std::vector<Move>> walk_without_marks();
  Trace make_trace();

  const Problem& problem_;
  Resources resources_;
  Engine engine_;
  MoveCount start_estimate_;
  MoveCount lower_bound_;
  Finds finds_;
  Archive archive_;
  std::optional<Deepening> deepening_;
  Work found_at_ = 0;  // the work done by the first find
  std::optional<Trace> unmarked_;
};

}  // namespace sliding_block
