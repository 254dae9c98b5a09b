// Keys, and containers for them. A key is a position packed into a few machine words. It is not a
// hash: two positions have the same key only if every kind has the same anchors in both. The number
// of words is the key's width. Each move generator has its own layout and width, but all of them
// keep the position out of the lowest byte of the first word:
//
//     word 0                                      word 1 ...
//     [ position ................ | last move ]   [ position ....................... ]
//
// In that byte a generator may store a code for the move that led to the position, for use in move
// pruning. Zero means that the last move is unknown. The transposition table uses the same byte of
// its own copies for a tag. Lists of keys are stored end to end, in one array of words.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "core/puzzle.h"
#include "system/bits.h"
#include "system/memory.h"

namespace sliding_block {

using Key = std::span<const Word>;

inline constexpr int last_move_bits = 8;
inline constexpr Word last_move_mask = (Word{1} << last_move_bits) - 1;

// A count that the compiler knows, so that it can unroll the loops over it.
template <std::size_t Count>
using Fixed = std::integral_constant<std::size_t, Count>;

// Calls `body` with the count. A count from 1 to `Most` is passed as a Fixed, so `body` is compiled
// once for each of those values and once for any other. Nearly all keys have at most four words.
inline constexpr std::size_t most_fixed = 4;
template <std::size_t Most = most_fixed, class Body>
decltype(auto) with_fixed(std::size_t count, Body&& body) {
  if constexpr (Most == 0) {
    return body(count);
  } else {
    return count == Most ? body(Fixed<Most>{}) : with_fixed<Most - 1>(count, body);
  }
}

// A multiplicative hash that ignores the last move. The upper half of the result is better mixed
// than the lower. A `Width`, here and elsewhere, is either a std::size_t or a Fixed.
template <class Width>
Word hash_of(const Word* key, Width width) {
  constexpr Word multiplier = 0x9E3779B97F4A7C15;  // 2^64 divided by the golden ratio
  Word hash = (key[0] >> last_move_bits) * multiplier;
  for (std::size_t i = 1; i < width; ++i) hash = ((hash >> 32 | hash << 32) ^ key[i]) * multiplier;
  return (hash ^ hash >> 32) * multiplier;
}

template <class Width>
void copy_key(const Word* from, Word* to, Width width) {
  for (std::size_t i = 0; i < width; ++i) to[i] = from[i];
}

// A view of consecutive keys.
class KeySpan {
 public:
  KeySpan() = default;
  KeySpan(const Word* words, std::size_t size, std::size_t width)
      : words_(words), size_(size), width_(width) {}
  explicit KeySpan(Key key) : KeySpan(key.data(), 1, key.size()) {}

  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  bool empty() const { return size_ == 0; }
  const Word* words() const { return words_; }
  Key operator[](std::size_t i) const { return {words_ + i * width_, width_}; }

  KeySpan first(std::size_t most) const { return {words_, std::min(most, size_), width_}; }
  KeySpan after(std::size_t count) const {
    return {words_ + count * width_, size_ - count, width_};
  }

 private:
  const Word* words_ = nullptr;
  std::size_t size_ = 0;
  std::size_t width_ = 0;
};

// A list of keys.
class Keys {
 public:
  Keys(std::size_t width, MemoryBudget& budget) : words_(budget), width_(width) {}
  Keys(KeySpan keys, MemoryBudget& budget) : Keys(keys.width(), budget) { append(keys); }

  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  bool empty() const { return size_ == 0; }
  Word* words() { return words_.data(); }
  Key operator[](std::size_t i) const { return KeySpan(*this)[i]; }
  operator KeySpan() const { return {words_.data(), size_, width_}; }

  void reserve(std::size_t size) { words_.reserve(size * width_); }
  void resize(std::size_t size) {
    words_.resize(size * width_);
    size_ = size;
  }
  void clear() { resize(0); }

  // Adds this many uninitialised keys, and returns the first word of the first.
  Word* extend(std::size_t count) {
    resize(size_ + count);
    return words_.end() - count * width_;
  }
  void append(KeySpan keys) {
    std::copy_n(keys.words(), keys.size() * width_, extend(keys.size()));
  }
  void push_back(Key key) { append(KeySpan(key)); }

  template <class Predicate>
  void keep_if(Predicate is_kept) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if (is_kept((*this)[i])) copy_key(&words_[i * width_], &words_[kept++ * width_], width_);
    }
    resize(kept);
  }

  void forget_last_moves() {
    for (std::size_t i = 0; i < size_; ++i) words_[i * width_] &= ~last_move_mask;
  }

 private:
  Buffer<Word> words_;
  std::size_t width_;
  std::size_t size_ = 0;
};

// A hash set of keys with linear probing, for one thread. Keys that differ only in their last move
// are equal. A key may be inserted with a depth, and each depth then makes a separate member.
class KeySet {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  KeySet(std::size_t key_width, MemoryBudget& budget)
      : keys_(key_width, budget), depths_(budget), slots_(budget, first_slots, none) {}

  // The members are numbered in the order of their insertion. Any other key has the index `none`.
  Key operator[](std::size_t i) const { return keys_[i]; }
  MoveCount depth_of(std::size_t i) const { return depths_[i]; }
  KeySpan keys() const { return keys_; }
  std::size_t index_of(Key key, MoveCount depth = 0) const { return slots_[slot_of(key, depth)]; }

  bool contains(Key key, MoveCount depth = 0) const { return index_of(key, depth) != none; }

  // Returns whether the member is new.
  bool insert(Key key, MoveCount depth = 0) {
    std::size_t& slot = slots_[slot_of(key, depth)];
    if (slot != none) return false;
    slot = keys_.size();
    keys_.push_back(key);
    depths_.push_back(depth);
    if (2 * keys_.size() > slots_.size()) grow();
    return true;
  }

  void clear() {
    keys_.clear();
    depths_.clear();
    slots_.assign(first_slots, none);
  }

 private:
  static constexpr std::size_t first_slots = 64;  // a power of two, small enough to clear quickly

  // The slot that holds this member, or else the empty slot where it belongs.
  std::size_t slot_of(Key key, MoveCount depth) const {
    const auto matches = [&](std::size_t i) {
      return depths_[i] == depth && (keys_[i][0] ^ key[0]) <= last_move_mask &&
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
  Buffer<std::size_t> slots_;  // indices into the two lists above; at least half are `none`
};

}  // namespace sliding_block
