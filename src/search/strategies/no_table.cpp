#include "search/strategies/no_table.h"

#include "search/engine/ordered_search.h"
#include "search/estimates/tile_groups.h"

namespace sliding_block {

NoTable::NoTable(const Problem& problem, const TileTray& tray, const Resources& resources)
    : problem_(problem), tray_(tray), resources_(resources) {}

Outcome NoTable::advance() {
  constexpr StateCount growth = 6;  // of one iteration over the last, about
  constexpr StateCount states_worth_sharing = 20'000;

  strengthen();
  if (const MoveCount least = estimate_->of(problem_.start()); least > bound_) {
    raise_bound_to(least);
    return {};
  }
  const StateCount before = resources_.counters.states;
  const unsigned threads = expected_states_ >= states_worth_sharing ? resources_.threads.size() : 1;
  const TileGenerator generator(problem_, tray_, *paths_, estimate_->memo_width());
  if (auto moves = search_in_order(problem_, generator, *estimate_, bound_, threads, resources_)) {
    return {Verdict::Solved, std::move(*moves)};
  }
  expected_states_ = growth * (resources_.counters.states - before);
  raise_bound_to(bound_ + 1);
  return {};
}

// The largest groups whose databases cost less than the states that they are about to save, so that
// an easy puzzle pays for none.
void NoTable::strengthen() {
  std::size_t size = std::max<std::size_t>(group_size_, 2);
  for (; size < problem_.puzzle.goals.size(); ++size) {
    const std::optional<BuildCost> cost = cost_of_tile_partitions(problem_, tray_, size + 1);
    if (!cost || cost->states > expected_states_ || cost->memory > resources_.budget.available())
      break;
  }
  if (size != group_size_) {
    estimate_.reset();
    estimate_.emplace(problem_, build_tile_partitions(problem_, tray_, size, resources_));
    group_size_ = size;
  }
  if (!paths_) paths_.emplace(tray_, 6, resources_);
}

// Each move takes the hole to a cell of the other colour, as on a chessboard, so only every second
// bound may be worth a search.
void NoTable::raise_bound_to(MoveCount least) {
  const Cell hole = tray_.cell_at(lowest_cell(tray_.left_open_by(problem_.start())));
  bool can_end = false;
  for_each_bit(tray_.left_open_by(problem_.goals()), [&](Spot open) {
    const Offset gap = tray_.cell_at(open) - hole;
    can_end = can_end || (gap.rows + gap.columns + least) % 2 == 0;
  });
  bound_ = can_end ? least : least + 1;
}

}  // namespace sliding_block
