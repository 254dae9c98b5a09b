#include "search/estimates/holes.h"

#include <algorithm>
#include <utility>

#include "search/estimates/distance_map.h"
#include "search/patterns/hole_builder.h"

namespace sliding_block {
namespace {

std::vector<MoveCount> moves_alone(const Problem& problem, KindId kind,
                                   const Resources& resources) {
  constexpr MoveCount largest_entry = 255;
  const DistanceMap map(problem, problem.kind(kind), DistanceMap::Method::Table, resources);
  std::vector<MoveCount> moves(problem.floor.spots());
  for (Spot spot = 0; spot < problem.floor.spots(); ++spot)
    moves[spot] = std::min(map.at(spot), largest_entry);
  return moves;
}

}  // namespace

// The companions are the largest pieces that are their own mirror image, so that no folding is
// lost.
std::vector<HoleSpace> hole_spaces_of(const Problem& problem) {
  constexpr std::size_t most_companions = 3;
  if (problem.puzzle.goals.size() != 1 || problem.kinds.front().pieces() != 1) return {};
  const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  Group companions;
  for (const Kind& kind : std::span(problem.kinds).subspan(1)) {
    const auto keeps_kind = [&](const Symmetry& symmetry) { return symmetry(kind.id) == kind.id; };
    if (kind.pieces() == 1 && std::all_of(symmetries.begin(), symmetries.end(), keeps_kind))
      companions.push_back(kind.id);
  }
  std::stable_sort(companions.begin(), companions.end(), [&](KindId a, KindId b) {
    return problem.kind(a).shape().area() > problem.kind(b).shape().area();
  });

  std::vector<HoleSpace> spaces;
  Group group{problem.kinds.front().id};
  while (std::optional<HoleSpace> space = HoleSpace::of(problem, group)) {
    if (space->size() == 0) break;
    spaces.push_back(std::move(*space));
    if (group.size() > std::min(most_companions, companions.size())) break;
    group.push_back(companions[group.size() - 1]);
  }
  return spaces;
}

Holes::Holes(const Problem& problem, HoleSpace space, const Resources& resources)
    : problem_(problem),
      space_(std::move(space)),
      alone_(moves_alone(problem, space_.group().front(), resources)),
      moves_(measure_layouts(problem, space_, alone_, resources)) {}

MoveCount Holes::of(const Arrangement& position) const {
  Layout layout{space_.yard()};
  for (const Kind& kind : problem_.kinds) {
    for (const Cell anchor : position[index_of(kind.id)])
      put_down(layout, kind.id, problem_.floor.spot_of(anchor));
  }
  return of(layout);
}

bool Holes::respects(const Symmetry& symmetry) const {
  return std::all_of(space_.group().begin(), space_.group().end(),
                     [&](KindId kind) { return symmetry(kind) == kind; });
}

void Holes::sort_moves(const Batch& batch, MoveList& moves, ByExcess<MoveList>& lists) const {
  std::array<Layout, largest_batch> layouts;
  const std::size_t positions = batch.positions.size();
  std::fill_n(layouts.begin(), positions, Layout{space_.yard()});
  for (const Kind& kind : problem_.kinds) {
    batch.scratch.resize(positions * kind.pieces());
    batch.generator.locate(kind.id, batch.scratch.data());
    const Spot* anchor = batch.scratch.data();
    for (Layout& layout : std::span(layouts).first(positions)) {
      for (std::size_t piece = 0; piece < kind.pieces(); ++piece)
        put_down(layout, kind.id, *anchor++);
    }
  }
  deal_moves(moves, lists, [&](const BatchMove& move) {
    Layout child = layouts[move.parent];
    child.holes ^= space_.cover(move.kind, move.from);
    child.offset -= space_.offset(move.kind, move.from);
    put_down(child, move.kind, move.to);
    return 1 + of(child) - batch.estimate;
  });
}

}  // namespace sliding_block
