// A strategy, and the effort that it took to prove each of its bounds.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "search/strategies/strategy.h"

namespace sliding_block {

template <class Search>
class Runner {
 public:
  // Effort is counted in states, and `effort` is what was spent on setting it up.
  Runner(std::unique_ptr<Search> search, StateCount effort, const Resources& resources)
      : search_(std::move(search)),
        counters_(resources.counters),
        effort_(effort),
        milestones_(resources.budget) {
    milestones_.push_back({lower_bound(), effort_});
  }

  Search& search() { return *search_; }
  MoveCount lower_bound() const { return search_->lower_bound(); }
  StateCount effort() const { return effort_; }

  Outcome advance() {
    const StateCount before = counters_.effort();
    Outcome outcome = search_->advance();
    effort_ += counters_.effort() - before;
    if (lower_bound() > milestones_.back().lower_bound)
      milestones_.push_back({lower_bound(), effort_});
    return outcome;
  }

  // For a bound that it has proved.
  StateCount effort_to_prove(MoveCount bound) const {
    const auto is_short = [&](const Milestone& milestone) { return milestone.lower_bound < bound; };
    return std::partition_point(milestones_.begin(), milestones_.end(), is_short)->effort;
  }

 private:
  struct Milestone {
    MoveCount lower_bound;
    StateCount effort;
  };

  std::unique_ptr<Search> search_;
  const Counters& counters_;
  StateCount effort_;
  Buffer<Milestone> milestones_;
};

}  // namespace sliding_block
