// Everything that a bit generator looks up, worked out once and shared by all threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "search/model/symmetry.h"
#include "search/moves/bit_layout.h"
#include "search/moves/bit_notes.h"
#include "search/moves/key_pattern.h"

namespace sliding_block {

template <class Mask>
class BitTables {
 public:
  // A kind's MoveRule, in masks.
  struct KindTables {
    KindId id{};
    std::size_t pieces = 0;
    Mobility mobility;
    Mask shape = 0;
    Mask places = 0;                         // the anchors at which it may stand
    std::array<Mask, 4> arrivals{};          // by direction: those at which a step may end
    std::vector<Word> cells;                 // as distances from the anchor's bit
    std::array<std::vector<Word>, 4> edges;  // likewise, by direction
  };

  // By entry and word: what a piece adds to a key, under one symmetry. In the place of the note is
  // the cell to which that takes its anchor.
  using Patterns = std::vector<Word>;

  // What move_pruning.h must know about a step from some anchor. For a long move, it spares
  // nothing.
  struct Step {
    Mask cover = 0;
    Mask outranking = ~Mask{0};  // the moves of a piece that covers none of these rank below it
  };

  BitTables(const Problem& problem, std::span<const Symmetry> symmetries)
      : metric(problem.metric),
        floor(problem.floor),
        cells(floor.spots()),
        layout(BitLayout::shortest(problem, cells)),
        goal(layout.width()),
        notes(problem) {
    for (Spot spot = 0; spot < cells; ++spot) {
      if (problem.puzzle.is_floor(floor.cell_at(spot))) floor_mask |= bit(spot);
      if (spot % floor.size.width == 0) first_column |= bit(spot);
    }
    for (const Kind& kind : problem.kinds) {
      kinds.push_back(tables_of(kind));
      for (const Cell anchor : kind.goals) layout.demand(kind.id, floor.spot_of(anchor), goal);
    }
    for (const Symmetry& symmetry : symmetries) patterns.push_back(patterns_under(symmetry));
    add_steps(symmetries);
  }

  static Mask bit(Spot spot) { return Mask{1} << spot; }

  std::size_t entry_of(KindId kind, Spot anchor) const { return index_of(kind) * cells + anchor; }
  std::size_t step_of(KindId kind, Spot from) const { return index_of(kind) * (cells + 1) + from; }

  Metric metric;
  Floor floor;
  int cells;
  BitLayout layout;
  KeyPattern goal;
  BitNotes<Mask> notes;
  Mask floor_mask = 0;
  Mask first_column = 0;
  std::vector<KindTables> kinds;
  std::vector<Patterns> patterns;  // by symmetry
  std::vector<Step> steps;

 private:
  KindTables tables_of(const Kind& kind) const {
    KindTables tables;
    tables.id = kind.id;
    tables.pieces = kind.pieces();
    tables.mobility = kind.rule.mobility();
    for (const Offset offset : kind.shape().cells()) {
      tables.cells.push_back(floor.step_of(offset));
      tables.shape |= bit(floor.step_of(offset));
    }
    for (Spot spot = 0; spot < cells; ++spot) {
      if (kind.rule.may_stand(floor.cell_at(spot))) tables.places |= bit(spot);
    }
    for (const Direction direction : all_directions) {
      for (const Offset offset : kind.rule.edge(direction)) {
        tables.edges[index_of(direction)].push_back(floor.step_of(offset));
      }
      for_each_bit(tables.places, [&](Spot spot) {
        if (!kind.rule.may_step(floor.cell_at(spot), direction)) return;
        tables.arrivals[index_of(direction)] |= bit(spot + floor.step_of(offset_of(direction)));
      });
    }
    return tables;
  }

  Patterns patterns_under(const Symmetry& symmetry) const {
    Patterns all(kinds.size() * cells * layout.width());
    for (const KindTables& kind : kinds) {
      for_each_bit(kind.places, [&](Spot spot) {
        const Placement placed = symmetry({kind.id, floor.cell_at(spot)});
        Word* const pattern = &all[entry_of(kind.id, spot) * layout.width()];
        pattern[0] = floor.spot_of(placed.anchor);
        layout.toggle(placed.kind, floor.spot_of(placed.anchor), pattern);
      });
    }
    return all;
  }

  void add_steps(std::span<const Symmetry> symmetries) {
    std::vector<Mask> up_to(cells);  // by cell: it, those before it, and their images
    for (Spot spot = 0; spot < cells; ++spot) {
      up_to[spot] = spot == 0 ? 0 : up_to[spot - 1];
      for (const Symmetry& symmetry : symmetries)
        up_to[spot] |= bit(floor.spot_of(symmetry(floor.cell_at(spot))));
    }
    steps.resize(std::max<std::size_t>(kinds.size(), 1) * (cells + 1));
    for (const KindTables& kind : kinds) {
      for_each_bit(kind.places, [&](Spot spot) {
        const Mask cover = kind.shape << spot;
        const auto misses = [&](Mask cells_so_far) { return (cells_so_far & cover) == 0; };
        steps[step_of(kind.id, spot)] = {cover,
                                         *std::partition_point(up_to.begin(), up_to.end(), misses)};
      });
    }
  }
};

}  // namespace sliding_block
