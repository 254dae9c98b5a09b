// Marks on the positions that lie on shortest solutions, which guide the canonical walk. They need
// a search whose last iteration is complete. The goals are marked, then those of their neighbours
// that the closed list has one move nearer the start, and so on.
//
// The closed list may mistake one position for another, so a few more positions may be marked.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/position.h"
#include "search/exact/deepening.h"
#include "search/exact/engine.h"

namespace sliding_block {

struct Marks {
  enum class Toward : std::uint8_t { Start, Goal };

  // Marks these positions, which are so many moves from the start, and the ways from them to just
  // short of one end of the solution. The closed list is that of the search from that end.
  void trace(KeySpan positions, MoveCount depth, Toward end, ClosedPositions& closed_list);

  bool contains(Key canonical, MoveCount depth) const {
    return sets[0].contains(canonical, depth) || sets[1].contains(canonical, depth);
  }

  Engine& engine;
  MoveCount length;  // of the shortest solutions
  Resources resources;
  // By the end toward which they lead.
  std::array<KeySet, 2> sets{KeySet(engine.key_width(), resources.budget),
                             KeySet(engine.key_width(), resources.budget)};
};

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
  friend bool operator==(const SetHash&, const SetHash&) = default;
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

// A copy of the marks, for a caller that wants more solutions than the canonical one. It outlives
// the search, and needs no move generator to read.
class MarkedPositions {
 public:
  // The puzzle is the one that was given, before it is simplified. It must outlive this object.
  MarkedPositions(const Puzzle& puzzle, MemoryBudget& budget)
      : start_(puzzle), marks_(SetHash::width, budget) {}

  // Takes the marked positions and their mirror images.
  void copy_from(const Marks& marks);

  // A search that has reconstructed its solution in another way leaves no marks. Otherwise they
  // include each position of each shortest solution, apart from its first and its last.
  bool empty() const { return marks_.keys().empty(); }
  bool contains(SetHash position, MoveCount depth) const {
    return marks_.contains(position, depth);
  }

 private:
  SetHash hash_of_image(const Spot* anchors, const Symmetry& symmetry,
                        const Problem& problem) const;

  Position start_;
  KeySet marks_;
};

}  // namespace sliding_block
