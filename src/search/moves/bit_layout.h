// Where a small tray's position lies in its key.
//
// A kind with one piece is a field that holds its anchor's cell, counted from the first of its
// range, and in whole rows if that is one column. Every other kind has a code from 1 up, and plane
// j is the set of anchors whose code has bit j. Red Donkey:
//
//     | plane 1: 20 bits | plane 0: 20 bits | 2x2: 5 | 1x2: 5 | note: 8 |     1x1 = 01, 2x1 = 10
//
// No two pieces share an anchor, so each kind's anchors can be read back: the key is exact. It is
// also the XOR of one pattern for each piece, so a move is two XORs.
#pragma once

#include <cstddef>
#include <vector>

#include "search/model/problem.h"
#include "search/moves/key_pattern.h"

namespace sliding_block {

struct Field {
  std::size_t word = 0;
  int shift = 0;
  int bits = 0;

  Word mask() const { return ~Word{0} >> (word_bits - bits); }
  Word read(Word its_word) const { return its_word >> shift & mask(); }
};

struct AnchorField : Field {
  Word first = 0;
  Word stride = 1;
};

class BitLayout {
 public:
  static constexpr std::size_t most_planes = 8;
  static constexpr std::size_t most_words = 2 * most_planes + 1;

  // For at most 128 cells. With many lone pieces it puts them in the planes too, if that is
  // shorter.
  static BitLayout shortest(const Problem& problem, int cells);

  std::size_t width() const { return used_bits_.size(); }

  // Each plane is one field for every 64 cells.
  const std::vector<std::vector<Field>>& planes() const { return planes_; }

  // Zero for a kind that has a field instead.
  unsigned code_of(KindId kind) const { return kinds_[index_of(kind)].code; }
  const AnchorField& field_of(KindId kind) const { return kinds_[index_of(kind)].field; }

  // XORs the pattern of one piece into the key.
  void toggle(KindId kind, int cell, Word* key) const;

  // Narrows the pattern to the keys that have this piece.
  void demand(KindId kind, int cell, KeyPattern& pattern) const;

 private:
  struct Place {
    unsigned code = 0;
    AnchorField field;
  };

  BitLayout(const Problem& problem, int cells, bool with_fields);
  Field claim(int bits);

  std::vector<int> used_bits_{note_bits};  // by word
  std::vector<std::vector<Field>> planes_;
  std::vector<Place> kinds_;
};

}  // namespace sliding_block
