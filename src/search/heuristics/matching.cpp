#include "search/heuristics/matching.h"

#include <algorithm>
#include <utility>

namespace sliding_block {

std::vector<KindId> MatchingHeuristic::kinds_to_match(const Problem& problem,
                                                      const Resources& resources) {
  constexpr std::size_t most_pieces = 512;  // A matching takes up to cubic time.
  std::vector<KindId> kinds;
  std::size_t tables = 0;
  for (const Kind& kind : problem.kinds) {
    if (kind.goal_count() < 2 || kind.pieces() > most_pieces) continue;
    kinds.push_back(kind.id);
    tables += kind.goal_count();
  }
  const std::size_t room = room_for_distances(resources).count / sizeof(MoveCount);
  if (tables > room / problem.floor.spots()) kinds.clear();
  return kinds;
}

MatchingHeuristic::MatchingHeuristic(const Problem& problem, std::span<const KindId> kinds,
                                     const Resources& resources)
    : problem_(problem),
      resources_(resources),
      others_(problem, resources, kinds),
      maps_(problem.kinds.size()) {
  for (const KindId id : kinds) {
    const Kind& kind = problem.kind(id);
    for (const Cell goal : kind.goals) {
      single_goals_.push_back({id, kind.rule, kind.range, {}, {goal}});
      maps_[index_of(id)].emplace_back(problem, single_goals_.back(), DistanceMap::Method::Table,
                                       resources);
    }
  }
}

MoveCount MatchingHeuristic::of(const Arrangement& position) const {
  Assignment::Total sum = others_.of(position);
  for (const Kind& kind : problem_.kinds) {
    if (maps_[index_of(kind.id)].empty()) continue;
    std::vector<Spot> anchors;
    for (const Cell anchor : position[index_of(kind.id)])
      anchors.push_back(problem_.floor.spot_of(anchor));
    const auto pieces = static_cast<int>(kind.pieces());
    sum += Assignment().solve(pieces, pieces, costs_for(kind.id, anchors.data()));
  }
  return static_cast<MoveCount>(sum);
}

// Each position's matching is found once, and mended for each move.
void MatchingHeuristic::sort_moves(const Batch& batch, MoveList& moves,
                                   ByDeltaF<MoveList>& lists) const {
  constexpr EntryCount pairs_per_entry = 4;
  const auto is_other = [&](const BatchMove& move) { return maps_[index_of(move.kind)].empty(); };
  BatchMove* const others_end = std::partition(moves.begin(), moves.end(), is_other);
  std::sort(others_end, moves.end(), [](const BatchMove& a, const BatchMove& b) {
    return std::pair(a.kind, a.parent) < std::pair(b.kind, b.parent);
  });
  const BatchMove* previous = nullptr;
  Assignment before;
  Assignment after;
  Assignment::Total h = 0;
  distribute_moves({others_end, moves.end()}, lists, [&](const BatchMove& move) {
    const auto pieces = static_cast<int>(problem_.kind(move.kind).pieces());
    const bool is_new_kind = previous == nullptr || previous->kind != move.kind;
    if (is_new_kind) {
      batch.scratch.resize(batch.positions.size() * pieces);
      batch.generator.locate(move.kind, batch.scratch.data());
    }
    Spot* const anchors = &batch.scratch[static_cast<std::size_t>(move.parent) * pieces];
    const auto costs = costs_for(move.kind, anchors);
    if (is_new_kind || previous->parent != move.parent) {
      resources_.clock.check();
      h = before.solve(pieces, pieces, costs);
      resources_.counters.other_work += EntryCount{1} * pieces * pieces * pieces / pairs_per_entry;
    }
    previous = &move;
    Spot* const moved = std::find(anchors, anchors + pieces, move.from);
    *moved = move.to;
    after = before;
    const Assignment::Total later_h = after.solve_again(static_cast<int>(moved - anchors), costs);
    *moved = move.from;
    return static_cast<int>(1 + later_h - h);
  });

  moves.resize(others_end - moves.begin());
  if (!moves.empty()) others_.sort_moves(batch, moves, lists);
}

}  // namespace sliding_block
