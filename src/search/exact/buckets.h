// The array of the transposition table: a lock-free hash table with open addressing, in buckets of
// four slots.
//
//     a bucket:  | first words of the four slots | other words of slot 0 | of 1 | of 2 | of 3 |
//
// A slot's first word is its key's signature and a tag. A key that is too wide for a slot lies
// elsewhere, and the slot's one other word is its address.
//
// A key lies in its home bucket, unless that was full when the key came. Then the key went on to
// the next bucket, and left an overflow tag on the full one, which expires no
// sooner than the key. A probe goes on only past buckets with such a tag, so nearly every probe
// reads just one cache line.
//
// A writer claims the first vacant slot on its way, writes the other words, and then sets the tag.
// No slot falls vacant while threads are at work, so two threads with the same key meet at one
// slot.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/puzzle.h"
#include "search/movegen/keys.h"
#include "system/bits.h"

namespace sliding_block {

// A slot's lowest byte is its tag. It says that the slot is empty, is being written, or holds a key
// with a certain f. Only the values of f near the current bound are live. A slot with an older one
// is vacant, so forgetting an iteration costs nothing.

// Any other tag is an f modulo `tag_cycle`, with the top bit set.
enum class Tag : std::uint8_t { Empty, Writing };

inline constexpr MoveCount tag_cycle = 128;

constexpr Tag tag_of(MoveCount f) { return static_cast<Tag>(f | tag_cycle); }
constexpr Tag tag_in(Word first_word) { return static_cast<Tag>(first_word); }
constexpr Word with_tag(Word first_word, Tag tag) {
  return (first_word & ~last_move_mask) | Word(tag);
}

// The values of f that are live.
class TagWindow {
 public:
  TagWindow(MoveCount oldest, MoveCount newest) : oldest_(oldest), newest_(newest) {
    is_vacant_.fill(true);
    is_vacant_[index_of(Tag::Writing)] = false;
    for (MoveCount f = oldest; f <= newest; ++f) is_vacant_[index_of(tag_of(f))] = false;
  }

  MoveCount oldest() const { return oldest_; }
  MoveCount newest() const { return newest_; }
  bool is_vacant(Tag tag) const { return is_vacant_[index_of(tag)]; }

  // The tag must be live.
  MoveCount f_of(Tag tag) const {
    return oldest_ + static_cast<MoveCount>((index_of(tag) - oldest_) % tag_cycle);
  }

 private:
  MoveCount oldest_;
  MoveCount newest_;
  std::array<bool, last_move_mask + 1> is_vacant_;
};

inline constexpr std::size_t slots_per_bucket = 4;

constexpr bool is_wide(std::size_t key_width) { return key_width > most_fixed; }
constexpr std::size_t words_per_slot(std::size_t key_width) {
  return is_wide(key_width) ? 2 : key_width;
}

// A hash that can take the place of the key's first word: two keys whose other words are equal have
// the same signature only if they are the same.
template <class Width>
Word signature_of(const Word* key, Width width) {
  constexpr Word odd = 0x9E3779B97F4A7C15;
  Word others = 0;
  for (std::size_t i = 1; i < width; ++i) {
    others = (others ^ key[i]) * odd;
    others ^= others >> 32;
  }
  return ((key[0] ^ others) & ~last_move_mask) * odd;
}

// A key as the table sees it.
struct Probe {
  Word signature;
  const Word* others;  // A wide key's words must stay in place for as long as it is live.
};

template <class Width>
class Buckets {
 public:
  using Slot = std::atomic<Word>;  // its first word
  using OverflowTag = std::atomic<Tag>;

  // `with_fixed` passes every other width as a compile-time constant.
  static constexpr bool has_wide_keys = std::is_same_v<Width, std::size_t>;

  // In memory, the overflow tags follow the buckets.
  Buckets(Slot* words, std::size_t count, Width width, const TagWindow& window)
      : words_(words),
        overflows_(
            reinterpret_cast<OverflowTag*>(words + count * slots_per_bucket * slot_size(width))),
        count_(count),
        width_(width),
        window_(window) {}

  // The home bucket rises with the signature, so copying one table to another runs through both in
  // order.
  std::size_t home_of(Word signature) const { return (signature >> 32) * count_ >> 32; }

  void prefetch_bucket(std::size_t bucket) const {
    constexpr std::size_t line = 64 / sizeof(Slot);
    prefetch(at(bucket));
    if (slot_size(width_) > 2) prefetch(at(bucket) + line);
    prefetch(overflows_ + bucket);
  }

  // Returns the slot that holds the key, or null.
  Slot* find(std::size_t home, Probe probe) const {
    const std::size_t slot = first_like(read(home), probe);
    if (slot != no_slot && holds(at(home), slot, probe)) return at(home) + slot;
    return slot == no_slot && !has_overflowed(home) ? nullptr : find_anywhere(probe);
  }

  // The same, but a key that is absent is added. Null then means that it was new.
  Slot* find_or_add(std::size_t home, Probe probe, Tag tag) const {
    const Firsts firsts = read(home);
    if (const std::size_t slot = first_like(firsts, probe); slot != no_slot) {
      if (holds(at(home), slot, probe)) return at(home) + slot;
    } else if (!has_overflowed(home) && fill(at(home), first_vacant(firsts), probe, tag)) {
      return nullptr;
    }
    return find_or_add_anywhere(probe, tag);
  }

  // The key must be absent.
  void add(Probe probe, Tag tag) const {
    for (std::size_t bucket = home_of(probe.signature);;) {
      const std::size_t slot = first_vacant(read(bucket));
      if (fill(at(bucket), slot, probe, tag)) return;
      if (slot == no_slot) bucket = overflow(bucket);
    }
  }

  // The functions below are for a thread that has these buckets to itself.

  // Calls `visit(probe, tag)` for each live key.
  template <class Visit>
  void for_each_key(std::size_t bucket, Visit visit) const {
    for (std::size_t slot = 0; slot < slots_per_bucket; ++slot) {
      const Word first = at(bucket)[slot].load(std::memory_order_relaxed);
      if (is_vacant(first)) continue;
      Others copy;
      visit(Probe{first & ~last_move_mask, read_others(at(bucket), slot, copy)}, tag_in(first));
    }
  }

  void clear_old_tags(std::size_t bucket) const {
    for (Slot* slot = at(bucket); slot != at(bucket) + slots_per_bucket; ++slot) {
      const Word first = slot->load(std::memory_order_relaxed);
      slot->store(first & (Word{is_vacant(first)} - 1), std::memory_order_relaxed);
    }
    if (!has_overflowed(bucket)) overflows_[bucket].store(Tag::Empty, std::memory_order_relaxed);
  }

  // Writes to each page of these buckets without changing them. A fresh page that is read before it
  // is written gets mapped twice, and the second time interrupts every other thread.
  void touch(std::size_t begin, std::size_t end) const {
    constexpr std::size_t page = 4096;
    for (Slot* word = at(begin); word < at(end); word += page / sizeof(Slot)) rewrite(*word);
    for (OverflowTag* tag = overflows_ + begin; tag < overflows_ + end; tag += page) rewrite(*tag);
  }

  Slot* at(std::size_t bucket) const {
    return words_ + bucket * slots_per_bucket * slot_size(width_);
  }

 private:
  using Firsts = std::array<Word, slots_per_bucket>;
  using Others = std::array<Word, most_fixed - 1>;
  static constexpr std::size_t no_slot = slots_per_bucket;

  static constexpr std::size_t slot_size(Width width) {
    return has_wide_keys ? 2 : std::size_t{width};
  }

  std::size_t next(std::size_t bucket) const { return bucket + 1 == count_ ? 0 : bucket + 1; }
  bool is_vacant(Word first) const { return window_.is_vacant(tag_in(first)); }

  bool has_overflowed(std::size_t bucket) const {
    return !window_.is_vacant(overflows_[bucket].load(std::memory_order_relaxed));
  }

  std::size_t overflow(std::size_t bucket) const {
    overflows_[bucket].store(tag_of(window_.newest()), std::memory_order_relaxed);
    return next(bucket);
  }

  Slot* others_of(Slot* bucket, std::size_t slot) const {
    return bucket + slots_per_bucket + slot * (slot_size(width_) - 1);
  }

  const Word* read_others(Slot* bucket, std::size_t slot, Others& copy) const {
    for (std::size_t i = 0; i + 1 < slot_size(width_); ++i)
      copy[i] = others_of(bucket, slot)[i].load(std::memory_order_relaxed);
    if constexpr (has_wide_keys)
      return reinterpret_cast<const Word*>(static_cast<std::uintptr_t>(copy[0]));
    return copy.data();
  }

  Firsts read(std::size_t bucket) const {
    const Slot* const slots = at(bucket);
    const auto first = [&](std::size_t i) { return slots[i].load(std::memory_order_relaxed); };
    return {first(0), first(1), first(2), first(3)};
  }

  static bool is_like(Word first, Probe probe) {
    return (first & ~last_move_mask) == probe.signature;
  }

  // These two functions use arithmetic, since the processor could not predict a branch on each
  // slot.
  static std::size_t first_like(const Firsts& firsts, Probe probe) {
    Word slot = no_slot;
    for (std::size_t i = 0; i < slots_per_bucket; ++i)
      slot = std::min(slot, (firsts[i] & ~last_move_mask) - probe.signature + i);
    return slot;
  }

  std::size_t first_vacant(const Firsts& firsts) const {
    unsigned bits = 1;
    for (std::size_t i = slots_per_bucket; i-- > 0;) bits = 2 * bits + is_vacant(firsts[i]);
    return std::countr_zero(bits);
  }

  bool holds(Slot* bucket, std::size_t slot, Probe probe) const {
    Word first = 0;
    do {
      first = bucket[slot].load(std::memory_order_acquire);
    } while (tag_in(first) == Tag::Writing);
    if (!is_like(first, probe) || is_vacant(first)) return false;
    Others copy;
    const Word* const others = read_others(bucket, slot, copy);
    Word difference = 0;
    for (std::size_t i = 0; i + 1 < width_; ++i) difference |= others[i] ^ probe.others[i];
    return difference == 0;
  }

  Slot* find_in(std::size_t bucket, const Firsts& firsts, Probe probe) const {
    for (std::size_t slot = 0; slot < slots_per_bucket; ++slot) {
      if (is_like(firsts[slot], probe) && holds(at(bucket), slot, probe)) return at(bucket) + slot;
    }
    return nullptr;
  }

  // These two functions are the complete probes. The public ones try the usual case first, and stay
  // fast only if these are not inlined into them.
  [[gnu::noinline]] Slot* find_anywhere(Probe probe) const {
    const std::size_t home = home_of(probe.signature);
    for (std::size_t bucket = home;;) {
      if (Slot* const slot = find_in(bucket, read(bucket), probe)) return slot;
      if (!has_overflowed(bucket) || (bucket = next(bucket)) == home) return nullptr;
    }
  }

  [[gnu::noinline]] Slot* find_or_add_anywhere(Probe probe, Tag tag) const {
    if (Slot* const slot = find_anywhere(probe)) return slot;
    for (std::size_t bucket = home_of(probe.signature);;) {
      const Firsts firsts = read(bucket);
      if (Slot* const slot = find_in(bucket, firsts, probe)) return slot;
      const std::size_t vacant = first_vacant(firsts);
      if (fill(at(bucket), vacant, probe, tag)) return nullptr;
      if (vacant == no_slot) bucket = overflow(bucket);
    }
  }

  // Returns false if there is no slot, or if another thread has claimed it first.
  bool fill(Slot* bucket, std::size_t slot, Probe probe, Tag tag) const {
    if (slot == no_slot) return false;
    Word first = bucket[slot].load(std::memory_order_relaxed);
    const Word claim = probe.signature | Word(width_ == 1 ? tag : Tag::Writing);
    if (!is_vacant(first) || !bucket[slot].compare_exchange_strong(first, claim)) return false;
    if (width_ == 1) return true;
    for (std::size_t i = 0; i + 1 < slot_size(width_); ++i) {
      const Word other =
          has_wide_keys ? reinterpret_cast<std::uintptr_t>(probe.others) : probe.others[i];
      others_of(bucket, slot)[i].store(other, std::memory_order_relaxed);
    }
    bucket[slot].store(probe.signature | Word(tag), std::memory_order_release);
    return true;
  }

  template <class T>
  static void rewrite(std::atomic<T>& value) {
    T zero{};
    value.compare_exchange_strong(zero, zero, std::memory_order_relaxed);
  }

  Slot* words_;
  OverflowTag* overflows_;
  std::size_t count_;
  Width width_;
  const TagWindow& window_;
};

}  // namespace sliding_block
