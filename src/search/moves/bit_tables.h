// Everything that a bit generator looks up, worked out once and shared by all threads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "search/model/symmetry.h"
#include "search/moves/bit_layout.h"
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

  // What a note forbids: taking the piece at `anchor` to any of `targets`. Each of these leads to a
  // position that the parent reached in one move, or to the parent itself, and so to nothing new.
  struct Ban {
    Mask anchor = 0;
    Mask targets = 0;
  };

  BitTables(const Problem& problem, std::span<const Symmetry> symmetries)
      : metric(problem.metric),
        floor(problem.floor),
        cells(floor.spots()),
        layout(BitLayout::shortest(problem, cells)),
        images(symmetries.size()),
        patterns(problem.kinds.size() * cells * images * layout.width()),
        image_cells(problem.kinds.size() * cells * images),
        goal(layout.width()) {
    for (Spot spot = 0; spot < cells; ++spot) {
      if (problem.puzzle.is_floor(floor.cell_at(spot))) floor_mask |= bit(spot);
    }
    for (const Kind& kind : problem.kinds) {
      kinds.push_back(tables_of(kind));
      add_patterns(kinds.back(), symmetries);
      for (const Cell anchor : kind.goals) layout.demand(kind.id, floor.spot_of(anchor), goal);
    }
    add_notes();
  }

  static Mask bit(Spot spot) { return Mask{1} << spot; }

  // Where a piece's entry for the first symmetry lies in `patterns` and `image_cells`.
  std::size_t entry_of(KindId kind, Spot anchor) const {
    return (index_of(kind) * cells + anchor) * images;
  }

  Metric metric;
  Floor floor;
  int cells;
  BitLayout layout;
  std::size_t images;                     // the number of symmetries
  std::vector<Word> patterns;             // by entry and word: what the piece's image adds to a key
  std::vector<std::uint8_t> image_cells;  // by entry: the anchor of that image
  KeyPattern goal;
  Mask floor_mask = 0;
  std::vector<KindTables> kinds;
  std::vector<std::uint8_t> notes;      // by a move's two cells
  std::array<Ban, note_mask + 1> bans;  // by note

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

  void add_patterns(const KindTables& kind, std::span<const Symmetry> symmetries) {
    for_each_bit(kind.places, [&](Spot spot) {
      for (std::size_t image = 0; image < images; ++image) {
        const Placement placed = symmetries[image]({kind.id, floor.cell_at(spot)});
        const std::size_t entry = entry_of(kind.id, spot) + image;
        layout.toggle(placed.kind, floor.spot_of(placed.anchor), &patterns[entry * layout.width()]);
        image_cells[entry] = static_cast<std::uint8_t>(floor.spot_of(placed.anchor));
      }
    });
  }

  // A note is the cell that a piece came to, and one of up to four ways of coming. Moves with the
  // same note are those that one more move could join. Cells too high for a note get none.
  void add_notes() {
    const int ways = metric == Metric::Path ? 1 : metric == Metric::Slide ? 2 : 4;
    notes.resize(cells * cells);
    for (Spot to = 0; to < cells && (to + 1) * ways <= static_cast<int>(note_mask); ++to) {
      for (Spot from = 0; from < cells; ++from) {
        const Offset gap = floor.cell_at(to) - floor.cell_at(from);
        const int way = (gap.rows != 0 ? 1 : 0) + (from < to ? 2 : 0);
        const int note = 1 + to * ways + way % ways;
        if (!is_one_move(gap)) continue;
        notes[from * cells + to] = static_cast<std::uint8_t>(note);
        bans[note] = {bit(to), bans[note].targets | bit(from)};
      }
    }
  }

  bool is_one_move(Offset gap) const {
    if (metric == Metric::Step) return std::abs(gap.rows) + std::abs(gap.columns) == 1;
    return metric == Metric::Path || (gap.rows == 0) != (gap.columns == 0);
  }
};

}  // namespace sliding_block
