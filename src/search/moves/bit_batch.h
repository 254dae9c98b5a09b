// A batch of bit keys, taken apart: for each position, the anchors of each kind and the holes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "search/moves/bit_tables.h"
#include "search/moves/lanes.h"
#include "search/moves/move_generator.h"

namespace sliding_block {

template <class Mask>
class BitBatch {
  using KindTables = typename BitTables<Mask>::KindTables;
  using Vector = Lanes<Mask>;

 public:
  using Masks = std::array<Mask, largest_batch>;

  BitBatch(const BitTables<Mask>& tables, MemoryBudget& budget)
      : tables_(tables),
        columns_(budget, tables.layout.width(), Column{}),
        planes_(budget, tables.layout.planes().size(), Masks{}),
        anchors_(budget, tables.kinds.size(), Masks{}) {}

  KeySpan keys() const { return keys_; }
  std::size_t size() const { return keys_.size(); }
  const Masks& anchors(KindId kind) const { return anchors_[index_of(kind)]; }
  const Masks& holes() const { return holes_; }

  // Takes the first few.
  void decode(KeySpan positions) {
    keys_ = positions.first(largest_batch);
    with_fixed(keys_.width(), [&](auto width) { fill_columns(width); });
    for (std::size_t plane = 0; plane < planes_.size(); ++plane) read_plane(plane);
    std::fill_n(holes_.begin(), size(), tables_.floor_mask);
    for (const KindTables& kind : tables_.kinds) {
      if (tables_.layout.code_of(kind.id) == 0) {
        decode_field(kind);
      } else {
        decode_planes(kind);
      }
    }
  }

  // Those of one position are `stride` after those of the last.
  void write_anchors(KindId kind, Spot* out, std::size_t stride) const {
    const Masks& all = anchors(kind);
    with_fixed(tables_.kinds[index_of(kind)].pieces, [&](auto pieces) {
      for (std::size_t i = 0, count = size(); i < count; ++i) {
        Mask left = all[i];
        for (std::size_t piece = 0; piece < pieces; ++piece, left &= left - 1)
          out[i * stride + piece] = lowest_cell(left);
      }
    });
  }

 private:
  // One word of each key. Loops over these are plain enough for the compiler to vectorise.
  using Column = std::array<Word, largest_batch>;

  template <class Width>
  void fill_columns(Width width) {
    const KeySpan keys = keys_;
    Column* const columns = columns_.data();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for (std::size_t word = 0; word < width; ++word)
        columns[word][i] = keys.words()[i * width + word];
    }
  }

  void read_plane(std::size_t plane) {
    const Field low = tables_.layout.planes()[plane].front();
    const Field high = tables_.layout.planes()[plane].back();
    const Column& lows = columns_[low.word];
    const Column& highs = columns_[high.word];
    Masks& cells = planes_[plane];
    for (std::size_t i = 0, count = size(); i < count; ++i) {
      cells[i] = low.read(lows[i]);
      if constexpr (sizeof(Mask) > sizeof(Word)) cells[i] |= Mask{high.read(highs[i])} << word_bits;
    }
  }

  void decode_field(const KindTables& kind) {
    const AnchorField field = tables_.layout.field_of(kind.id);
    const Column& words = columns_[field.word];
    const Mask shape = kind.shape;
    Masks& anchors = anchors_[index_of(kind.id)];
    with_fixed<1>(field.stride, [&](auto stride) {
      for (std::size_t i = 0, count = size(); i < count; ++i) {
        const Word cell = field.first + field.read(words[i]) * stride;
        anchors[i] = Mask{1} << cell;
        holes_[i] ^= shape << cell;
      }
    });
  }

  [[gnu::flatten]] void decode_planes(const KindTables& kind) {
    const unsigned code = tables_.layout.code_of(kind.id);
    const Vector places = Vector::all(kind.places);
    for (std::size_t i = 0; i < size(); i += Vector::count) {
      Vector anchors = places;
      for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
        const Vector cells = anchors & Vector::load(&planes_[plane][i]);
        anchors = (code >> plane & 1) != 0 ? cells : anchors ^ cells;
      }
      anchors.store(&anchors_[index_of(kind.id)][i]);
      Vector holes = Vector::load(&holes_[i]);
      for (const Word cell : kind.cells) holes = holes ^ anchors << cell;
      holes.store(&holes_[i]);
    }
  }

  const BitTables<Mask>& tables_;
  KeySpan keys_;
  Buffer<Column> columns_;  // by word
  Buffer<Masks> planes_;
  Buffer<Masks> anchors_;  // by kind
  Masks holes_{};
};

}  // namespace sliding_block
