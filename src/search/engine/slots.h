// The table's array, and the probes that threads may run on it side by side.
//
// A slot's first word says what it is: 0 if it is empty, 1 while a thread is writing it, and
// otherwise the key's first word with a tag for its note. A writer claims an empty slot, writes the
// other words and then the first; a reader that sees a tag therefore sees the whole key.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "puzzle/move.h"
#include "search/moves/keys.h"

namespace sliding_block {

// Asks for memory that will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

// A bound modulo 128, with the top bit set. The table is swept before an old tag can come round.
class Tag {
 public:
  static constexpr Word cycle = 128;

  explicit Tag(MoveCount bound) : byte_(cycle | (static_cast<Word>(bound) % cycle)) {}
  static Tag in(Word first_word) { return Tag(static_cast<MoveCount>(first_word % cycle)); }

  Word on(Word first_word) const { return (first_word & ~note_mask) | byte_; }
  std::size_t index() const { return byte_ % cycle; }

  // Whether this bound is above the other by `least` at least and `most` at most.
  bool exceeds(Tag other, Word least, Word most) const {
    return (byte_ - other.byte_ - least) % cycle <= most - least;
  }

 private:
  Word byte_;
};

template <class Width>
class Slots {
 public:
  using Slot = std::atomic<Word>;
  static constexpr Word empty = 0;
  static constexpr Word claimed = 1;

  Slots(Slot* slots, std::size_t capacity, Width width)
      : slots_(slots), capacity_(capacity), width_(width) {}

  Slot* at(std::size_t index) const { return slots_ + index * width_; }
  Slot* next(Slot* slot) const { return slot + width_ == at(capacity_) ? slots_ : slot + width_; }

  // Rises with the hash, so that copying one table to another runs through both in order.
  Slot* home_of(const Word* key) const {
    const Word high = hash_of(key, width_) >> 32;
    return at(high * (capacity_ >> 32) + (high * (capacity_ & 0xFFFFFFFF) >> 32));
  }

  // Whether the slot, whose first word was read as `first`, holds the key. It does not branch.
  bool holds(const Slot* slot, Word first, const Word* key) const {
    Word difference = (first ^ (key[0] | note_mask)) / Tag::cycle;
    for (std::size_t i = 1; i < width_; ++i) {
      difference |= slot[i].load(std::memory_order_relaxed) ^ key[i];
    }
    return difference == 0;
  }

  // The slot that holds the key, looking from `slot` on, or none.
  const Slot* find(Slot* slot, const Word* key) const {
    for (Word first = read(slot); first != empty; first = read(slot = next(slot))) {
      if (holds(slot, first, key)) return slot;
    }
    return nullptr;
  }

  // The slot that holds the key, looking from `slot` on. None if it was absent and has been added.
  Slot* find_or_add(Slot* slot, const Word* key, Tag tag) const {
    for (;;) {
      Word first = read(slot);
      if (first == empty) {
        const Word claim = width_ == 1 ? tag.on(key[0]) : claimed;
        if (!slot->compare_exchange_weak(first, claim, std::memory_order_acquire)) continue;
        if (width_ > 1) write(slot, key, tag);
        return nullptr;
      }
      if (holds(slot, first, key)) return slot;
      if (first != claimed) slot = next(slot);
    }
  }

  // For a key that is absent, where no other thread writes.
  void add_alone(const Word* key, Tag tag) const {
    Slot* slot = home_of(key);
    while (read(slot) != empty) slot = next(slot);
    write(slot, key, tag);
  }

  // Changes nothing. A fresh page that is read before it is written is mapped twice, and the second
  // time interrupts every other thread.
  void touch(std::size_t begin, std::size_t end) const {
    constexpr std::size_t page_words = 512;
    for (std::size_t word = begin * width_; word < std::min(end, capacity_) * width_;
         word += page_words) {
      Word expected = empty;
      slots_[word].compare_exchange_strong(expected, empty, std::memory_order_relaxed);
    }
  }

  static Word read(const Slot* slot) { return slot->load(std::memory_order_acquire); }

 private:
  void write(Slot* slot, const Word* key, Tag tag) const {
    for (std::size_t i = 1; i < width_; ++i) slot[i].store(key[i], std::memory_order_relaxed);
    slot->store(tag.on(key[0]), std::memory_order_release);
  }

  Slot* slots_;
  std::size_t capacity_;
  Width width_;
};

}  // namespace sliding_block
