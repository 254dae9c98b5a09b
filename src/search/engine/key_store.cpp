#include "search/engine/key_store.h"

#include <algorithm>

namespace sliding_block {

// Blocks grow with their layer, until they are large enough for huge pages.
KeyStore::Block& KeyStore::borrow(MoveCount bound) {
  const std::lock_guard lock(mutex_);
  Layer& layer = layers_[bound];
  if (!layer.with_room.empty()) {
    Block& block = *layer.with_room.back();
    layer.with_room.pop_back();
    return block;
  }
  const auto keys_in = [&](Bytes size) { return 1 + size.count / sizeof(Word) / width_; };
  Keys keys(width_, budget_);
  keys.resize(std::clamp(layer.keys / 2, keys_in(kibibytes(4)), keys_in(mebibytes(8))));
  layer.keys += keys.size();
  layer.blocks.push_back({std::move(keys)});
  return layer.blocks.back();
}

void KeyStore::give_back(Block& block, MoveCount bound) {
  const std::lock_guard lock(mutex_);
  if (block.room() > 0) layers_[bound].with_room.push_back(&block);
}

}  // namespace sliding_block
