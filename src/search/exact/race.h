// The search for the fewest moves on all but tile puzzles. It runs the fringe search, and starts it
// again whenever the ladder has a stronger heuristic.
//
// Where that heuristic falls far short, and the goal states can be listed, the bidirectional search
// joins in as its partner. It halves the depth, but has no heuristic. Only a trial shows which
// matters more, so the two take turns, and the one that is behind gets a small share.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "search/exact/bidirectional.h"
#include "search/exact/fringe_search.h"
#include "search/heuristics/ladder.h"

namespace sliding_block {

class Race final : public Method {
 public:
  enum class Ways : std::uint8_t { Forward, Both };

  Race(const Problem& problem, Ladder ladder, Ways ways, const FringeSearch::Brief& brief,
       const Resources& resources);

  Turn take_turn(Effort effort) override;
  MoveCount lower_bound() const override { return lower_bound_; }

 private:
  // A search, and what it has cost and proved since it began.
  template <class Search>
  struct Runner {
    template <class... Arguments>
    explicit Runner(const Resources& resources, Arguments&&... arguments)
        : search(std::forward<Arguments>(arguments)..., resources),
          history(search.lower_bound(), resources.budget) {}

    Search search;
    EffortHistory history;
  };

  Turn search_or_climb(Effort effort);
  Turn climb();
  void start_fringe_search();
  bool wants_partner() const;
  bool can_list_goal_states();
  void start_partner();
  bool partner_leads() const;
  Turn give_turn_to_one(Effort effort);
  template <class Search>
  Turn run(Runner<Search>& runner, Effort effort);

  const Problem& problem_;
  Ladder ladder_;
  FringeSearch::Brief brief_;
  Resources resources_;
  GeneratorFactory factory_;
  MoveCount lower_bound_ = 0;
  Effort searched_ = 0;  // with the ladder's heuristics, in all starts together
  Effort next_try_;      // at listing the goal states
  PositionCount goal_states_ = 0;

  SharedHeuristic in_use_;  // It must outlive the fringe search.
  std::optional<Runner<FringeSearch>> fringe_;
  std::optional<Runner<BidirectionalSearch>> bidirectional_;
};

}  // namespace sliding_block
