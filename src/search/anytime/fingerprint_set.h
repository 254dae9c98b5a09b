// A set of positions that keeps 64 bits of hash for each, and not the key. Two positions could be
// taken for one, so it serves only searches that prove nothing. Any number of threads may use it.
#pragma once

#include <atomic>
#include <cstddef>

#include "search/moves/keys.h"
#include "search/resources/resources.h"
#include "system/shared_mutex.h"

namespace sliding_block {

class FingerprintSet {
 public:
  explicit FingerprintSet(MemoryBudget& budget) : budget_(budget), slots_(budget, 1024, 0) {}

  std::size_t size() const { return size_; }

  // Adds the keys, and drops those that it had.
  void add(Keys& keys);

  void drop_members(Keys& keys) const;

  // Keeps just the members that no earlier call has kept.
  void claim(Keys& keys);

  // Only while no other thread uses it.
  void clear();
  void reserve(std::size_t size);

 private:
  template <class Visit>
  void keep_if(Keys& keys, Visit visit) const;
  std::atomic<Word>& slot_for(Word fingerprint) const;
  bool has_room_for(std::size_t size) const { return 3 * size <= 2 * slots_.size(); }

  MemoryBudget& budget_;
  mutable SharedMutex growth_;
  mutable Buffer<Word> slots_;
  std::atomic<std::size_t> size_ = 0;  // with the keys that are being added
};

}  // namespace sliding_block
