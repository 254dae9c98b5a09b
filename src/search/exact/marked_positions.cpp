#include "search/exact/marked_positions.h"

#include <vector>

#include "search/model/symmetry.h"

namespace sliding_block {

void MarkedPositions::add(KeySpan positions, MoveCount depth, MoveGenerator& generator,
                          const Problem& problem) {
  const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  Buffer<Spot> anchors(budget_);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    generator.locate_all(KeySpan(positions[i]), anchors);
    for (const Symmetry& symmetry : symmetries) {
      SetHash hash;
      const Spot* anchor = anchors.data();
      for (const Kind& kind : problem.kinds) {
        for (std::size_t piece = 0; piece < kind.pieces(); ++piece) {
          const Placement image = symmetry(Placement{kind.id, problem.floor.cell_at(*anchor++)});
          const Cell from = problem.kind(image.kind).starts[piece];
          hash = after_move(hash, start_.kind_of(*start_.piece_on(from)), {from, image.anchor});
        }
      }
      marks_.insert(hash, depth);
    }
  }
}

}  // namespace sliding_block
