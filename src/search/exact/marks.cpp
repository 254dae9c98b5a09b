#include "search/exact/marks.h"

#include <utility>
#include <vector>

#include "search/model/symmetry.h"

namespace sliding_block {

void Marks::trace(KeySpan positions, MoveCount depth, Toward end, ClosedPositions& closed_list) {
  KeySet& marks = sets[index_of(end)];
  LayerExpander expander(engine.generator(), KeyForm::Canonical, resources);
  Keys layer = engine.no_keys();
  Keys neighbours = engine.no_keys();
  const MoveCount farthest = end == Toward::Start ? depth : length - depth;
  for (MoveCount from_end = farthest; from_end > 0; --from_end) {
    const MoveCount from_start = end == Toward::Start ? from_end : length - from_end;
    neighbours.clear();
    expander.expand(layer,
                    [&](KeySpan, const MoveList&, Keys& children) { neighbours.append(children); });
    closed_list.keep_expanded_at(neighbours, from_end);
    if (from_end == farthest) neighbours.append(positions);
    neighbours.keep_if([&](Key key) { return marks.insert(key, from_start); });
    std::swap(layer, neighbours);
  }
}

// If a limit is reached on the way, nothing is kept, since a part of the marks would hide
// solutions.
void MarkedPositions::copy_from(const Marks& marks) {
  const Problem& problem = marks.engine.problem();
  const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  KeySet all(SetHash::width, marks.resources.budget);
  Buffer<Spot> anchors(marks.resources.budget);
  for (const KeySet& set : marks.sets) {
    for (std::size_t i = 0; i < set.keys().size(); ++i) {
      marks.resources.clock.check();
      marks.engine.generator().locate_all(KeySpan(set[i]), anchors);
      for (const Symmetry& symmetry : symmetries)
        all.insert(hash_of_image(anchors.data(), symmetry, problem), set.depth_of(i));
    }
  }
  marks_ = std::move(all);
}

SetHash MarkedPositions::hash_of_image(const Spot* anchors, const Symmetry& symmetry,
                                       const Problem& problem) const {
  SetHash hash;
  for (const Kind& kind : problem.kinds) {
    for (std::size_t piece = 0; piece < kind.pieces(); ++piece) {
      const Placement image = symmetry(Placement{kind.id, problem.floor.cell_at(*anchors++)});
      const Cell from = problem.kind(image.kind).starts[piece];
      hash = after_move(hash, start_.kind_of(*start_.piece_on(from)), {from, image.anchor});
    }
  }
  return hash;
}

}  // namespace sliding_block
