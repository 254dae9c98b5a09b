// A plain hash set of keys, for one thread. Notes are ignored. A key may be paired with a depth,
// and is then a different member for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "puzzle/move.h"
#include "search/moves/keys.h"

namespace sliding_block {

class KeySet {
 public:
  KeySet(std::size_t key_width, MemoryBudget& budget)
      : keys_(key_width, budget), depths_(budget), slots_(budget, 64, none) {}

  // In the order of their insertion.
  Key operator[](std::size_t i) const { return keys_[i]; }
  KeySpan keys() const { return keys_; }
  std::size_t place_of(Key member) const { return slots_[slot_of(member, 0)]; }

  bool contains(Key key, MoveCount depth = 0) const { return slots_[slot_of(key, depth)] != none; }

  // Whether it was absent.
  bool insert(Key key, MoveCount depth = 0) {
    std::size_t& slot = slots_[slot_of(key, depth)];
    if (slot != none) return false;
    slot = keys_.size();
    keys_.push_back(key);
    depths_.push_back(depth);
    if (2 * keys_.size() > slots_.size()) grow();
    return true;
  }

  Bytes footprint() const {
    return {(keys_.size() * (keys_.width() + 1) + slots_.size()) * sizeof(Word)};
  }

  void clear() {
    keys_.clear();
    depths_.clear();
    slots_.assign(64, none);
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  // The slot that holds the pair, or the empty one that would.
  std::size_t slot_of(Key key, MoveCount depth) const {
    const auto matches = [&](std::size_t i) {
      return depths_[i] == depth && (keys_[i][0] ^ key[0]) <= note_mask &&
             std::equal(key.begin() + 1, key.end(), keys_[i].begin() + 1);
    };
    const std::size_t last = slots_.size() - 1;
    std::size_t slot = ((hash_of(key.data(), key.size()) >> 32) + depth) & last;
    while (slots_[slot] != none && !matches(slots_[slot])) slot = (slot + 1) & last;
    return slot;
  }

  void grow() {
    slots_.assign(2 * slots_.size(), none);
    for (std::size_t i = 0; i < keys_.size(); ++i) slots_[slot_of(keys_[i], depths_[i])] = i;
  }

  Keys keys_;
  Buffer<MoveCount> depths_;
  Buffer<std::size_t> slots_;  // places in the two lists above
};

}  // namespace sliding_block
