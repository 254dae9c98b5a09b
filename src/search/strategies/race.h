// Searching from both ends halves the depth, but gives up the estimate, and which is worth more
// cannot be seen from the puzzle. So the two race, once the solved positions can be listed.
// Whichever took fewer states to prove the highest bound that both have proved is ahead, and the
// other gets a small share of the work.
#pragma once

#include <memory>
#include <optional>

#include "search/moves/generator_factory.h"
#include "search/strategies/strategy.h"

namespace sliding_block {

class Race final : public Strategy {
 public:
  Race(const Problem& problem, std::unique_ptr<Strategy> from_start, GeneratorFactory& factory,
       const Resources& resources);

  Outcome advance() override;
  MoveCount lower_bound() const override;

 private:
  class Runner {
   public:
    Runner(std::unique_ptr<Strategy> strategy, StateCount states, const Resources& resources);

    Outcome advance();
    MoveCount lower_bound() const { return strategy_->lower_bound(); }
    StateCount states() const { return states_; }
    bool is_ahead_of(const Runner& other) const;

   private:
    struct Milestone {
      MoveCount lower_bound;
      StateCount states;
    };

    StateCount states_to_prove(MoveCount bound) const;

    std::unique_ptr<Strategy> strategy_;
    const Counters& counters_;
    StateCount states_;
    Buffer<Milestone> milestones_;
  };

  void try_to_start_both_ends();

  const Problem& problem_;
  GeneratorFactory& factory_;
  Resources resources_;
  Runner from_start_;
  std::optional<Runner> both_ends_;
  StateCount next_try_ = 1024;
};

}  // namespace sliding_block
