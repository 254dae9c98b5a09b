#include "search/anytime/short_cuts.h"

#include <algorithm>
#include <utility>

#include "search/anytime/fingerprint_set.h"
#include "search/anytime/levels.h"

namespace sliding_block {
namespace {

Keys positions_along(std::span<const Move> solution, const Problem& problem, Levels& levels,
                     Clock& clock) {
  Keys way = levels.no_keys();
  Arrangement position = problem.start();
  levels.generator().append_key(position, Folding::Folded, way);
  for (const Move& move : solution) {
    clock.check();
    for (std::vector<Cell>& anchors : position)
      std::replace(anchors.begin(), anchors.end(), move.from, move.to);
    levels.generator().append_key(position, Folding::Folded, way);
  }
  return way;
}

// Only whole levels, so that the order within one does not matter. Each is expected to grow as the
// last did.
void gather(Keys way, StateCount positions, Levels& levels, FingerprintSet& near,
            MemoryBudget& budget) {
  MoveList moves(budget);
  const std::size_t parents = levels.generator().list_moves(way, moves).size();
  std::size_t expected = moves.size() * way.size() / parents;
  const auto add = [&](Keys& keys) { near.add(keys); };
  levels.begin_at(std::move(way), add);
  while (levels.size() > 0 && near.size() + expected <= positions) {
    const std::size_t before = levels.size();
    near.reserve(near.size() + expected);
    levels.deepen(add);
    expected = levels.size() * levels.size() / before;
  }
}

}  // namespace

std::vector<Move> take_short_cuts(const Problem& problem, std::span<const Move> solution,
                                  StateCount positions, const Resources& resources) {
  Levels levels(problem, resources);
  FingerprintSet near(resources.budget);
  gather(positions_along(solution, problem, levels, resources.clock), positions, levels, near,
         resources.budget);

  const auto claim = [&](Keys& keys) { near.claim(keys); };
  for (levels.begin_at_start(claim); levels.size() > 0; levels.deepen(claim)) {
    if (std::optional<std::vector<Move>> moves = levels.solution()) return std::move(*moves);
  }
  return {solution.begin(), solution.end()};  // Two fingerprints were the same.
}

}  // namespace sliding_block
