// Everything that a bitboard looks up, worked out once and shared by all threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "search/analysis/distances.h"
#include "search/analysis/problem.h"
#include "search/analysis/symmetry.h"
#include "search/boards/bit_layout.h"
#include "search/boards/masks.h"

namespace sliding_block {

template <class Mask>
class BitTables {
 public:
  struct KindTables {
    KindId id{};
    std::size_t pieces = 0;
    Mask shape = 0;
    Mask places = 0;                         // the anchors at which it fits between the walls
    std::vector<Word> cells;                 // as distances from the anchor's bit
    std::array<std::vector<Word>, 4> edges;  // likewise, by direction
    std::vector<Word> patterns;              // by cell, symmetry and word: what it adds to a key
    std::vector<std::uint8_t> image_cells;   // by cell and symmetry: where its anchor goes
    std::size_t goals = 0;                   // zero if it adds nothing to the estimate
    std::vector<MoveCount> distances;        // by cell
    std::vector<Mask> nearer_than;           // by distance: the anchors with a smaller one
  };

  // What a note forbids: taking the piece at `anchor` to any of `targets`. Each of these leads to a
  // position that the parent reached in one move, or to the parent itself, and so to nothing new.
  struct Ban {
    Mask anchor = 0;
    Mask targets = 0;
  };

  // Without distances, the estimate never changes.
  BitTables(const Problem& problem, const Distances* distances)
      : metric(problem.metric),
        width(problem.floor_size.width),
        cells(problem.floor_size.area()),
        layout(BitLayout::shortest(problem, cells)),
        corner_(problem.floor_corner) {
    const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
    images = symmetries.size();
    for (int cell = 0; cell < cells; ++cell) {
      if (problem.puzzle.is_floor(cell_at(cell))) floor |= bit(cell);
      if (cell % width != 0) not_first_column |= bit(cell);
      if (cell % width != width - 1) not_last_column |= bit(cell);
    }
    for (const Kind& kind : problem.kinds) {
      KindTables& tables = kinds.emplace_back();
      tables.id = static_cast<KindId>(kinds.size() - 1);
      tables.pieces = kind.starts.size();
      add_shape(tables, problem, problem.shape_of(kind));
      add_patterns(tables, symmetries);
      if (distances != nullptr && !kind.goals.empty()) add_distances(tables, kind, *distances);
    }
    add_notes();
  }

  static Mask bit(int cell) { return Mask{1} << cell; }
  Cell cell_at(int cell) const { return corner_ + Offset{cell / width, cell % width}; }
  int number_of(Cell cell) const { return distance_of(cell - corner_); }

  Metric metric;
  int width;
  int cells;
  BitLayout layout;
  std::size_t images = 1;  // the number of symmetries
  Mask floor = 0;
  Mask not_first_column = 0;
  Mask not_last_column = 0;
  std::vector<KindTables> kinds;
  std::vector<std::uint8_t> notes;      // by a move's two cells
  std::array<Ban, note_mask + 1> bans;  // by note

 private:
  int distance_of(Offset offset) const { return offset.rows * width + offset.columns; }

  void add_shape(KindTables& kind, const Problem& problem, const Shape& shape) {
    for (const Offset offset : shape.cells()) {
      kind.cells.push_back(distance_of(offset));
      kind.shape |= bit(distance_of(offset));
    }
    const Shape::Edges edges = shape.edges();
    for (const Direction direction : all_directions) {
      for (const Offset offset : edges[index_of(direction)]) {
        kind.edges[index_of(direction)].push_back(distance_of(offset));
      }
    }
    for (int cell = 0; cell < cells; ++cell) {
      if (problem.fits(shape, cell_at(cell))) kind.places |= bit(cell);
    }
  }

  void add_patterns(KindTables& kind, const std::vector<Symmetry>& symmetries) {
    kind.patterns.resize(cells * images * layout.width());
    kind.image_cells.resize(cells * images);
    for (Mask left = kind.places; left != 0; left &= left - 1) {
      for (std::size_t image = 0; image < images; ++image) {
        const Placement placed = symmetries[image]({kind.id, cell_at(lowest_cell(left))});
        const std::size_t entry = lowest_cell(left) * images + image;
        layout.toggle(placed.kind, number_of(placed.anchor),
                      &kind.patterns[entry * layout.width()]);
        kind.image_cells[entry] = static_cast<std::uint8_t>(number_of(placed.anchor));
      }
    }
  }

  // An anchor that is cut off from the goals gets a distance above all others.
  void add_distances(KindTables& kind, const Kind& source, const Distances& distances) {
    kind.goals = source.goals.size();
    kind.distances.resize(cells);
    kind.nearer_than.resize(cells + 2);
    for (Mask left = kind.places; left != 0; left &= left - 1) {
      const int cell = lowest_cell(left);
      kind.distances[cell] = std::min(distances.of(kind.id, cell_at(cell)), cells);
      kind.nearer_than[kind.distances[cell] + 1] |= bit(cell);
    }
    for (int far = 1; far < cells + 2; ++far) kind.nearer_than[far] |= kind.nearer_than[far - 1];
  }

  // A note is the cell that a piece came to, and one of up to four ways of coming. Moves with the
  // same note are those that one more move could join. Cells too high for a note get none.
  void add_notes() {
    const int ways = metric == Metric::Path ? 1 : metric == Metric::Slide ? 2 : 4;
    notes.resize(cells * cells);
    for (int to = 0; to < cells && (to + 1) * ways <= static_cast<int>(note_mask); ++to) {
      for (int from = 0; from < cells; ++from) {
        const Offset gap = cell_at(to) - cell_at(from);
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

  Cell corner_;
};

}  // namespace sliding_block
