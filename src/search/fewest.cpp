// Searching from both ends halves the depth, but gives up the estimate, and which is worth more
// cannot be seen from the puzzle. So the two race. Whichever took fewer states to prove the highest
// bound that both have proved is ahead, and the other gets a small share of the work.
#include "search/fewest.h"

#include <algorithm>
#include <cstdint>

#include "search/analysis/endings.h"
#include "search/tiles/solvability.h"
#include "search/tiles/tile_deepening.h"

namespace sliding_block {
namespace {

constexpr std::uint64_t share_of_second_place = 8;  // an eighth of the leader's states

class Runner {
 public:
  Runner(std::unique_ptr<Deepening> search, std::uint64_t states, const Resources& resources)
      : search_(std::move(search)), watch_(resources.watch), milestones_(resources.budget) {
    milestones_.push_back({search_->lower_bound(), states});
  }

  std::uint64_t states() const { return milestones_[milestones_.size() - 1].states; }
  Answer answer() { return search_->answer(); }

  bool is_ahead_of(const Runner& other) const {
    const MoveCount bound = std::min(search_->lower_bound(), other.search_->lower_bound());
    return states_to_prove(bound) < other.states_to_prove(bound);
  }

  // False once the search is over.
  bool iterate() {
    const std::uint64_t before = watch_.states();
    const bool goes_on = search_->iterate();
    const MoveCount bound = search_->lower_bound();
    milestones_.push_back({bound, states() + watch_.states() - before});
    if (!goes_on || bound > watch_.lower_bound()) watch_.end_iteration(watch_.lower_bound());
    watch_.prove_at_least(bound);
    return goes_on;
  }

 private:
  struct Milestone {
    MoveCount lower_bound;
    std::uint64_t states;
  };

  std::uint64_t states_to_prove(MoveCount bound) const {
    const auto is_short = [&](const Milestone& milestone) { return milestone.lower_bound < bound; };
    return std::partition_point(milestones_.begin(), milestones_.end(), is_short)->states;
  }

  std::unique_ptr<Deepening> search_;
  Watch& watch_;
  Buffer<Milestone> milestones_;
};

// Their number, if a search that has cost this many states can afford to list them. The fewer
// pieces have a goal, the less likely that is, and the less is spent on trying.
std::optional<std::uint64_t> count_endings(const Problem& problem, std::uint64_t states) {
  constexpr std::uint64_t most_effort = 1 << 22;
  const std::uint64_t effort = states * problem.puzzle.goals.size() / problem.puzzle.pieces.size();
  std::uint64_t count = 0;
  const bool is_all = effort <= most_effort &&
                      for_each_ending(problem, effort, [&](const Arrangement&) { ++count; });
  return is_all ? std::optional(count) : std::nullopt;
}

Answer race(const Problem& problem, const Distances& distances, std::optional<MoveCount> maximum,
            const BoardMaker& make_board, const Resources& resources) {
  Runner guided(from_start(problem, distances, Aim::Fewest, maximum, make_board, resources), 0,
                resources);
  std::optional<std::uint64_t> endings;
  for (std::uint64_t next_count = 1024; !endings;) {
    if (!guided.iterate()) return guided.answer();
    if (guided.states() < next_count) continue;
    endings = count_endings(problem, guided.states());
    next_count = 3 * guided.states();
  }

  Runner both(from_both_ends(problem, maximum, make_board, resources), *endings, resources);
  for (;;) {
    const bool both_leads = both.is_ahead_of(guided);
    Runner& first = both_leads ? both : guided;
    Runner& second = both_leads ? guided : both;
    Runner& next = second.states() * share_of_second_place < first.states() ? second : first;
    if (!next.iterate()) return next.answer();
  }
}

}  // namespace

Answer find_fewest(const Problem& problem, const Distances& distances,
                   std::optional<MoveCount> maximum, const Resources& resources) {
  const std::optional<TileTray> tray = TileTray::of(problem);
  if (tray && suits_tile_deepening(problem, *tray) && is_solvable(problem, *tray) == true) {
    return deepen_tiles(problem, *tray, maximum, resources);
  }
  // One goal piece on a crowded tray spends nearly all its time waiting for the others. Its
  // distance then saves few states, and makes the table keep five iterations where a flat estimate
  // needs three.
  std::optional<Distances> flat;
  if (problem.puzzle.goals.size() == 1 && 6 * problem.holes <= problem.floor_cells &&
      fits_bit_board(problem)) {
    flat.emplace(problem, Metric::Path, resources);
  }
  return with_best_boards(problem, resources, [&](const BoardMaker& make_board) {
    return race(problem, flat ? *flat : distances, maximum, make_board, resources);
  });
}

}  // namespace sliding_block
