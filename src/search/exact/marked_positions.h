// A copy of the marks of a path reconstruction (see reconstruction.h), for a caller that wants more
// solutions than the canonical one. It outlives the search, and needs no move generator to read.
#pragma once

#include <array>
#include <cstddef>

#include "core/position.h"
#include "search/movegen/move_generator.h"

namespace sliding_block {

// A hash of a multiset: the sum of the hashes of its members, so that their order does not matter
// (Zobrist 1970). As a key it has 120 bits. Among a billion sets, the chance that any two have the
// same hash is below 10^-18.
class SetHash {
 public:
  static constexpr std::size_t width = 2;

  SetHash with(Word member) const {
    return {words_[0] + mixed(member), words_[1] + mixed(~member)};
  }
  SetHash without(Word member) const {
    return {words_[0] - mixed(member), words_[1] - mixed(~member)};
  }

  SetHash() = default;
  operator Key() const { return words_; }

 private:
  SetHash(Word first, Word second) : words_{first, second} {}

  std::array<Word, width> words_{};
};

// Numbers for a kind of piece at an anchor, and for its move.
constexpr Word number_of(KindId kind, Cell anchor) {
  return index_of(kind) * number_of({longest_side, 0}) + number_of(anchor);
}
constexpr Word number_of(KindId kind, Move move) {
  return number_of(kind, move.from) * number_of({longest_side, 0}) + number_of(move.to);
}

// A position is identified by how it differs from the start: its hash is the sum of the changes
// that the moves to it have made. So it has the same hash in a simplified puzzle, which lacks some
// pieces that do not move.
inline SetHash after_move(SetHash position, KindId kind, Move move) {
  return position.without(number_of(kind, move.from)).with(number_of(kind, move.to));
}

class MarkedPositions {
 public:
  // The puzzle is the one that was given, before it is simplified. It must outlive this object.
  MarkedPositions(const Puzzle& puzzle, MemoryBudget& budget)
      : start_(puzzle), budget_(budget), marks_(SetHash::width, budget) {}

  // Adds these positions and their mirror images. This replaces the generator's current batch.
  void add(KeySpan positions, MoveCount depth, MoveGenerator& generator, const Problem& problem);
  void clear() { marks_.clear(); }

  // A search that has reconstructed its solution in another way leaves no marks. Otherwise they
  // include each position of each shortest solution, apart from its first and its last.
  bool empty() const { return marks_.keys().empty(); }
  bool contains(SetHash position, MoveCount depth) const {
    return marks_.contains(position, depth);
  }

 private:
  Position start_;
  MemoryBudget& budget_;
  KeySet marks_;
};

}  // namespace sliding_block
