#include "study/solution_count.h"

#include <utility>

#include "search/moves/key_set.h"
#include "study/long_counts.h"

namespace sliding_block {
namespace {

// Some positions, and the number of ways to each.
struct Arrivals {
  KeySet positions;
  LongCounts ways;

  void add(Key position, LongCounts::Count more) {
    if (positions.insert(position)) ways.push_zero();
    ways.add(positions.place_of(position), more);
  }
  LongCounts::Count ways_to(Key position) const { return ways[positions.place_of(position)]; }
};

Arrivals after_a_move(KeySpan parents, const Arrivals& before, MoveGenerator& generator,
                      const Resources& resources) {
  Arrivals after{{parents.width(), resources.budget}, before.ways.with_room_for_sums()};
  MoveList moves(resources.budget);
  Keys children(parents.width(), resources.budget);
  while (!parents.empty()) {
    resources.clock.check();
    const KeySpan batch = generator.list_moves(parents, moves);
    children.clear();
    generator.make_children(moves, Folding::Unfolded, children);
    children.erase_notes();
    for (std::size_t i = 0; i < moves.size(); ++i)
      after.add(children[i], before.ways_to(batch[moves[i].parent]));
    parents = parents.after(batch.size());
  }
  return after;
}

}  // namespace

std::string count_solutions(Keys start, MoveCount fewest, MoveGenerator& generator,
                            Archive& archive, const Resources& resources) {
  Arrivals arrivals{{start.width(), resources.budget}, LongCounts(resources.budget)};
  arrivals.add(start[0], LongCounts::one);
  Keys positions = std::move(start);
  for (MoveCount left = fewest - 1; left >= 0; --left) {
    arrivals = after_a_move(positions, arrivals, generator, resources);
    positions.clear();
    positions.append(arrivals.positions.keys());
    archive.drop_strangers(positions, left);
  }

  Keys solved(positions.width(), resources.budget);
  generator.select_solved(positions, solved);
  LongCounts total = arrivals.ways.with_room_for_sums();
  total.push_zero();
  for (std::size_t i = 0; i < solved.size(); ++i) total.add(0, arrivals.ways_to(solved[i]));
  return LongCounts::decimal(total[0]);
}

}  // namespace sliding_block
