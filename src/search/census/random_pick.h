// Picks one of some positions at random. Each gets a hash of the seed and of where its pieces lie,
// and the lowest hash is picked. So the choice depends neither on the order of the positions nor on
// the encoding of their keys.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/movegen/move_generator.h"

namespace sliding_block {

class RandomPick {
 public:
  RandomPick(const Problem& problem, Seed seed, MoveGenerator& generator,
             const Resources& resources);

  void offer(KeySpan positions);

  // The puzzle that starts from the picked position. At least one must have been offered.
  SharedPuzzle as_start() const;

 private:
  const Problem& problem_;
  MoveGenerator& generator_;
  Resources resources_;
  std::vector<Word> salts_;  // by piece, in the order of the kinds
  std::vector<Spot> picked_;
  std::optional<Word> lowest_;
};

}  // namespace sliding_block
