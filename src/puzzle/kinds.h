// Pieces that neither the rules nor the goal can tell apart are of one kind. To swap two of them
// changes nothing, so a position need only say where each kind lies: Red Donkey has 25,955 such
// positions within reach, where telling its pieces apart would give 15 million.
#pragma once

#include <cstdint>
#include <vector>

#include "puzzle/move_rule.h"
#include "puzzle/puzzle.h"

namespace sliding_block {

enum class KindId : std::int32_t {};  // a place in Kinds::rules

struct Kinds {
  // The puzzle must outlive them.
  explicit Kinds(const Puzzle& puzzle);

  KindId of(PieceId piece) const { return by_piece[index_of(piece)]; }
  const MoveRule& rule_of(PieceId piece) const { return rules[index_of(of(piece))]; }

  std::vector<MoveRule> rules;
  std::vector<KindId> by_piece;
  std::vector<KindId> by_goal;  // a goal may ask for a kind that has no pieces
};

}  // namespace sliding_block
