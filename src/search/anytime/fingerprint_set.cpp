#include "search/anytime/fingerprint_set.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "system/casts.h"
#include "system/prefetch.h"

namespace sliding_block {
namespace {

// Set in every member until it is claimed. The next bit keeps a member from being zero.
constexpr Word unclaimed = 1;

std::size_t home_among(std::size_t slots, Word fingerprint) {
  return (fingerprint >> 32) * slots >> 32;
}

}  // namespace

// The slot that holds it, or the empty one that would.
std::atomic<Word>& FingerprintSet::slot_for(Word fingerprint) const {
  for (std::size_t i = home_among(slots_.size(), fingerprint);;
       i = i + 1 == slots_.size() ? 0 : i + 1) {
    std::atomic<Word>& slot = atomically(slots_[i]);
    const Word held = slot.load(std::memory_order_relaxed);
    if (held == 0 || (held | unclaimed) == fingerprint) return slot;
  }
}

// A group of slots is requested before the first of them is looked at.
template <class Visit>
void FingerprintSet::keep_if(Keys& keys, Visit visit) const {
  constexpr std::size_t group = 64;
  std::array<Word, group> fingerprints;
  const std::size_t width = keys.width();
  std::size_t kept = 0;
  for (std::size_t done = 0; done < keys.size(); done += group) {
    const std::size_t count = std::min(group, keys.size() - done);
    for (std::size_t i = 0; i < count; ++i) {
      fingerprints[i] = hash_of(keys[done + i].data(), width) | 2 | unclaimed;
      prefetch(&slots_[home_among(slots_.size(), fingerprints[i])]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (visit(fingerprints[i]))
        copy_key(keys[done + i].data(), keys.words() + width * kept++, width);
    }
  }
  keys.resize(kept);
}

void FingerprintSet::add(Keys& keys) {
  const std::size_t offered = keys.size();
  const std::size_t at_most = size_ += offered;
  std::shared_lock lock(growth_);
  if (!has_room_for(at_most)) {
    lock.unlock();
    if (const std::lock_guard alone(growth_); !has_room_for(at_most)) reserve(2 * at_most);
    lock.lock();
  }
  keep_if(keys, [&](Word fingerprint) {
    for (;;) {
      std::atomic<Word>& slot = slot_for(fingerprint);
      Word held = slot.load(std::memory_order_relaxed);
      if (held == 0 && slot.compare_exchange_strong(held, fingerprint)) return true;
      if ((held | unclaimed) == fingerprint) return false;
    }
  });
  size_ -= offered - keys.size();
}

void FingerprintSet::drop_members(Keys& keys) const {
  keep_if(keys, [&](Word fingerprint) { return slot_for(fingerprint).load() == 0; });
}

void FingerprintSet::claim(Keys& keys) {
  keep_if(keys, [&](Word fingerprint) {
    std::atomic<Word>& slot = slot_for(fingerprint);
    return slot.load() == fingerprint && slot.exchange(fingerprint ^ unclaimed) == fingerprint;
  });
}

void FingerprintSet::clear() {
  std::fill(slots_.begin(), slots_.end(), 0);
  size_ = 0;
}

void FingerprintSet::reserve(std::size_t size) {
  if (has_room_for(size)) return;
  if (size > UINT32_MAX / 2) budget_.give_up();
  const Buffer<Word> old = std::exchange(slots_, Buffer<Word>(budget_, size + size / 2 + 1, 0));
  for (const Word held : old) {
    if (held != 0) slot_for(held | unclaimed).store(held, std::memory_order_relaxed);
  }
}

}  // namespace sliding_block
