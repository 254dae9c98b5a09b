// Searching from both ends halves the depth, but gives up the estimate, and which is worth more
// cannot be seen from the puzzle. So the two race, once the solved positions can be listed.
// Whichever took less effort to prove the highest bound that both have proved is ahead, and the
// other gets a small share of the work.
#pragma once

#include <memory>
#include <optional>

#include "search/moves/generator_factory.h"
#include "search/strategies/runner.h"

namespace sliding_block {

class Race final : public Strategy {
 public:
  Race(const Problem& problem, std::unique_ptr<Strategy> from_start, GeneratorFactory& factory,
       const Resources& resources);

  Outcome advance() override;
  MoveCount lower_bound() const override;

 private:
  bool both_ends_lead() const;
  void try_to_start_both_ends();

  const Problem& problem_;
  GeneratorFactory& factory_;
  Resources resources_;
  Runner<Strategy> from_start_;
  std::optional<Runner<Strategy>> both_ends_;
  StateCount next_try_;
};

}  // namespace sliding_block
