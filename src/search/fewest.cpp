#include "search/fewest.h"

#include "search/analysis/endings.h"
#include "search/tiles/solvability.h"
#include "search/tiles/tile_deepening.h"

namespace sliding_block {
namespace {

// On a roomy tray the pieces seldom block each other, so the estimate is nearly exact. On a crowded
// one it says little, and halving the depth is worth more.
bool is_crowded(const Problem& problem) { return 2 * problem.holes < problem.floor_cells; }

// Nothing if there are too many.
std::optional<std::vector<Arrangement>> few_endings(const Problem& problem) {
  constexpr std::size_t effort = 256;
  std::vector<Arrangement> endings;
  const auto add = [&](const Arrangement& ending) { endings.push_back(ending); };
  return for_each_ending(problem, effort, add) ? std::optional(std::move(endings)) : std::nullopt;
}

}  // namespace

Answer find_fewest(const Problem& problem, const Distances& distances,
                   std::optional<MoveCount> maximum, const Resources& resources) {
  const std::optional<TileTray> tray = TileTray::of(problem);
  if (tray && suits_tile_deepening(problem, *tray) && is_solvable(problem, *tray) == true) {
    return deepen_tiles(problem, *tray, maximum, resources);
  }
  if (const auto endings = is_crowded(problem) ? few_endings(problem) : std::nullopt) {
    return deepen_from_both_ends(problem, *endings, maximum, resources);
  }
  return deepen_from_start(problem, distances, maximum, resources);
}

}  // namespace sliding_block
