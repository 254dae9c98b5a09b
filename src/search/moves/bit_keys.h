// Makes bit keys. A position has one under each symmetry, its images, and the smallest is its
// folded key. Each image of a child is the same image of its parent, and two XORs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "search/moves/bit_batch.h"

namespace sliding_block {

template <class Mask>
class BitKeys {
  using Image = std::array<Word, BitLayout::most_words>;

 public:
  BitKeys(const BitTables<Mask>& tables, MemoryBudget& budget)
      : tables_(tables), parents_(budget, tables.patterns.size() * largest_batch * width(), 0) {}

  void append_key(const Arrangement& position, Folding folding, Keys& keys) const {
    Image smallest{};
    for (std::size_t image = 0; image < images_for(folding); ++image) {
      Image key{};
      for (const auto& kind : tables_.kinds) {
        for (const Cell anchor : position[index_of(kind.id)]) {
          const std::size_t entry = tables_.entry_of(kind.id, tables_.floor.spot_of(anchor));
          for (std::size_t word = 0; word < width(); ++word)
            key[word] ^= tables_.patterns[image][entry * width() + word];
        }
      }
      key[0] &= ~note_mask;
      if (image == 0 || is_smaller(key, smallest, width())) smallest = key;
    }
    copy_key(smallest.data(), keys.extend(1), width());
  }

  void take_parents(const BitBatch<Mask>& batch) {
    const std::size_t words = batch.size() * width();
    std::copy_n(batch.keys().words(), words, parents(0));
    for (std::size_t image = 0; image < tables_.patterns.size(); ++image) {
      Word* const keys = parents(image);
      if (image > 0) with_fixed(width(), [&](auto width) { find_image(batch, image, width); });
      for (std::size_t first = 0, step = width(); first < words; first += step)
        keys[first] &= ~note_mask;
    }
  }

  void make_children(std::span<const BatchMove> moves, Folding folding, Keys& children) const {
    Word* const keys = children.extend(moves.size());
    with_fixed(width(), [&](auto width) {
      with_fixed<2>(images_for(folding),
                    [&](auto images) { make_keys(moves, width, images, keys); });
    });
  }

 private:
  std::size_t width() const { return tables_.layout.width(); }
  Word* parents(std::size_t image) { return &parents_[image * largest_batch * width()]; }
  std::size_t images_for(Folding folding) const {
    return folding == Folding::Folded ? tables_.patterns.size() : 1;
  }

  // The last word counts most. It does not branch.
  template <class Width>
  static bool is_smaller(const Image& key, const Image& other, Width width) {
    Word is = key[0] < other[0];
    for (std::size_t i = 1; i < width; ++i)
      is = Word{key[i] < other[i]} | (Word{key[i] == other[i]} & is);
    return is != 0;
  }

  template <class Width>
  void find_image(const BitBatch<Mask>& batch, std::size_t image, Width width) {
    Word* const keys = parents(image);
    std::fill_n(keys, batch.size() * width, 0);
    for (const auto& kind : tables_.kinds) {
      const Word* const patterns = &tables_.patterns[image][tables_.entry_of(kind.id, 0) * width];
      const auto& anchors = batch.anchors(kind.id);
      with_fixed<2>(kind.pieces, [&](auto pieces) {
        Image key{};
        for (std::size_t i = 0, count = batch.size(); i < count; ++i) {
          copy_key(keys + i * width, key.data(), width);
          Mask left = anchors[i];
          for (std::size_t piece = 0; piece < pieces; ++piece, left &= left - 1) {
            const Word* const pattern = patterns + std::size_t(lowest_cell(left)) * width;
            for (std::size_t word = 0; word < width; ++word) key[word] ^= pattern[word];
          }
          copy_key(key.data(), keys + i * width, width);
        }
      });
    }
  }

  template <class Width, class Images>
  void make_keys(std::span<const BatchMove> moves, Width width, Images images, Word* out) const {
    const std::size_t cells = tables_.cells;
    const std::uint8_t* const notes = tables_.notes.notes();
    const Word* const parents = parents_.data();
    std::array<const Word*, Symmetry::most> patterns{};
    for (std::size_t image = 0; image < images; ++image)
      patterns[image] = tables_.patterns[image].data();
    Image key{};
    Image other{};
    for (const BatchMove& move : moves) {
      const std::size_t from = (index_of(move.kind) * cells + move.from) * width;
      const std::size_t to = (index_of(move.kind) * cells + move.to) * width;
      const auto make = [&](std::size_t image, Image& child) {
        const Word* const parent = parents + (image * largest_batch + move.parent) * width;
        const Word* const pattern = patterns[image];
        for (std::size_t word = 0; word < width; ++word)
          child[word] = parent[word] ^ pattern[from + word] ^ pattern[to + word];
      };
      make(0, key);
      std::size_t arrival = move.to;
      for (std::size_t image = 1; image < images; ++image) {
        make(image, other);
        const Word if_smaller = -Word{is_smaller(other, key, width)};
        arrival ^= (arrival ^ (patterns[image][to] & note_mask)) & if_smaller;
        for (std::size_t word = 0; word < width; ++word)
          key[word] ^= (key[word] ^ other[word]) & if_smaller;
      }
      // The two patterns have left the XOR of their cells in the place of the note.
      const std::size_t departure = (key[0] & note_mask) ^ arrival;
      key[0] = (key[0] & ~note_mask) | notes[departure * cells + arrival];
      copy_key(key.data(), out, width);
      out += width;
    }
  }

  const BitTables<Mask>& tables_;
  Buffer<Word> parents_;  // by symmetry, position and word; with no notes
};

}  // namespace sliding_block
