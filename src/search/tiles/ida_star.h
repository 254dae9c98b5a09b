// IDA* (Korf, 1985), for tile puzzles: depth-first searches with a rising bound on g + h, and no
// table. The heuristic is strong and move pruning leaves few repeats, so it is quicker to search a
// position again than to look it up.
//
// Before each iteration, larger pattern databases and a longer pruning automaton are built if that
// takes about as long as the iteration is expected to.
#pragma once

#include <optional>
#include <vector>

#include "search/control/scheduler.h"
#include "search/heuristics/pattern_selection.h"
#include "search/tiles/depth_first.h"
#include "search/tiles/move_automaton.h"
#include "search/tiles/tile_databases.h"
#include "search/tiles/tile_generator.h"

namespace sliding_block {

class IdaStar final : public Method {
 public:
  // The puzzle must have a solution, since a search without a table could never prove that it has
  // none.
  IdaStar(const Problem& problem, const TileTray& tray, const Resources& resources);

  Outcome take_turn(Effort size) override;
  MoveCount lower_bound() const override { return bound_; }

 private:
  void catch_up_with(const Checkpoint& checkpoint);
  std::optional<Bookmark> bookmark_in(Checkpoint* checkpoint) const;
  void strengthen_heuristic();
  void count_all_moves(EntryCount entries);
  void strengthen_pruning();
  Bytes room_for_a_batch() const;
  void expect_after(StateCount states);
  void raise_bound_to(MoveCount least);

  const Problem& problem_;
  const TileTray& tray_;
  Resources resources_;
  TileAbstraction own_moves_;
  TileAbstraction all_moves_;
  PatternSelector selector_;
  std::vector<AdditiveSet> additive_;
  std::vector<PatternSelector::Database> of_all_moves_;
  std::optional<TileHeuristic> heuristic_;
  std::optional<MoveAutomaton> automaton_;
  std::vector<Arrangement> samples_;  // of the last iteration
  MoveCount bound_ = 0;
  double last_states_ = 0;          // of the last iteration, if it had the same heuristic
  StateCount expected_states_ = 0;  // of the next
  EntryCount least_entries_ = 0;    // for which new databases would be worth building
};

}  // namespace sliding_block
