// Where the table keeps keys that are too wide for its slots: end to end, in blocks that never
// move, and that are let go an iteration at a time.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <mutex>
#include <vector>

#include "puzzle/move.h"
#include "search/moves/keys.h"

namespace sliding_block {

// Any number of threads may use it at once, each with a block of its own.
class KeyStore {
 public:
  struct Block {
    Keys keys;  // all the room that it has
    std::size_t used = 0;

    std::size_t room() const { return keys.size() - used; }
  };

  KeyStore(std::size_t key_width, MemoryBudget& budget) : width_(key_width), budget_(budget) {}

  // A block with some room, for keys of this bound. Throws LimitReached.
  Block& borrow(MoveCount bound);
  void give_back(Block& block, MoveCount bound);

  // Only while no block is out.
  void forget_before(MoveCount bound) {
    layers_.erase(layers_.begin(), layers_.lower_bound(bound));
  }

 private:
  // The keys of one bound.
  struct Layer {
    std::list<Block> blocks;
    std::vector<Block*> with_room;
    std::size_t keys = 0;  // that all its blocks can hold
  };

  std::size_t width_;
  MemoryBudget& budget_;
  std::mutex mutex_;
  std::map<MoveCount, Layer> layers_;
};

}  // namespace sliding_block
