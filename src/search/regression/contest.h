// Lets the regression take turns with the forward search. On a cluttered tray it proves each bound
// far sooner. On a crowded one no move is idle, and it has nothing to gain. Only a trial tells the
// two apart, so the search that is behind gets a small share of the effort.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "search/regression/regression.h"

namespace sliding_block {

class Contest final : public Method {
 public:
  // The problem must suit the regression.
  Contest(const Problem& problem, std::unique_ptr<Method> forward, const Resources& resources)
      : problem_(problem),
        resources_(resources),
        forward_{std::move(forward), {0, resources.budget}},
        backward_{nullptr, {0, resources.budget}} {}

  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return std::max(forward_.bound(), backward_.bound()); }

 private:
  struct Contestant {
    MoveCount bound() const { return history.lower_bound(); }

    std::unique_ptr<Method> method;  // null before it has joined, and after it has left
    EffortHistory history;
  };

  bool regression_leads() const;
  bool forward_is_steep() const;
  Effort lead_of_regression() const;
  Effort due_to_regression() const;
  Turn run_forward(Effort effort);
  Turn run_backward(Effort effort);
  Turn run(Contestant& contestant, Effort effort);

  const Problem& problem_;
  Resources resources_;
  Contestant forward_;
  Contestant backward_;
  EffortHistory forward_states_{0, resources_.budget};  // without the building of databases
  Effort last_chance_ = 0;                              // by which it must lead, once it is alone
  Effort next_try_ = resources_.tuning.regression.first_try;  // of the forward search
};

}  // namespace sliding_block
