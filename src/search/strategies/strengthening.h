// The guided search, with an estimate that begins as the distances and grows with the effort. Each
// time the search has grown severalfold, it buys pattern databases for about what it has cost, and
// tries them on some positions of its fringe. If they would have saved most of the work, it starts
// again with them.
#pragma once

#include <memory>
#include <optional>

#include "search/estimates/patterns.h"
#include "search/patterns/pattern_builder.h"
#include "search/patterns/pattern_library.h"
#include "search/strategies/guided.h"
#include "search/strategies/runner.h"

namespace sliding_block {

class Strengthening final : public Strategy {
 public:
  Strengthening(const Problem& problem, const Distances& distances, MoveCount maximum,
                GeneratorFactory& factory, const Resources& resources);

  Outcome advance() override;
  MoveCount lower_bound() const override { return std::max(proved_, guided_->lower_bound()); }

 private:
  void start_with(const Estimate& estimate);
  void strengthen();
  bool would_pay(const Estimate& stronger, std::span<const Arrangement> samples) const;

  const Problem& problem_;
  const Distances& distances_;
  MoveCount maximum_;
  GeneratorFactory& factory_;
  Resources resources_;
  PiecesAlone abstraction_;
  std::optional<PatternLibrary> library_;
  std::unique_ptr<Patterns> patterns_;
  std::optional<Runner<Guided>> guided_;
  MoveCount proved_ = 0;   // by the searches before this one
  StateCount states_ = 0;  // of them all
  StateCount next_try_;
};

}  // namespace sliding_block
