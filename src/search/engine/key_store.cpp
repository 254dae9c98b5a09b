#include "search/engine/key_store.h"

#include <algorithm>

namespace sliding_block {

// Blocks grow with their shelf, until they are large enough for huge pages.
KeyStore::Block& KeyStore::borrow(MoveCount bound) {
  const std::lock_guard lock(mutex_);
  Shelf& shelf = shelves_[bound];
  if (!shelf.with_room.empty()) {
    Block& block = *shelf.with_room.back();
    shelf.with_room.pop_back();
    return block;
  }
  const auto keys_in = [&](Bytes size) { return 1 + size.count / sizeof(Word) / width_; };
  Keys keys(width_, budget_);
  keys.resize(std::clamp(shelf.keys / 2, keys_in(kibibytes(4)), keys_in(mebibytes(8))));
  shelf.keys += keys.size();
  shelf.blocks.push_back({std::move(keys)});
  return shelf.blocks.back();
}

void KeyStore::give_back(Block& block, MoveCount bound) {
  const std::lock_guard lock(mutex_);
  if (block.room() > 0) shelves_[bound].with_room.push_back(&block);
}

}  // namespace sliding_block
