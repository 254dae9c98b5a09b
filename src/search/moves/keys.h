// A key is a position, whole and exact, in a few machine words. Each move generator has its own
// layout and width, but all leave the lowest byte of the first word out of it:
//
//     word 0                                 word 1 ...
//     [ position ................ | note ]   [ position ....................... ]
//
// A generator may use the note to remember the last move, and the table puts its own tag there.
// Zero means no note. Keys travel in batches, laid end to end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "search/model/masks.h"
#include "search/resources/buffer.h"

namespace sliding_block {

using Key = std::span<const Word>;

inline constexpr int note_bits = 8;
inline constexpr Word note_mask = (Word{1} << note_bits) - 1;

// A count that the compiler knows, so that it can unroll the loops over it.
template <std::size_t Count>
using Fixed = std::integral_constant<std::size_t, Count>;

// Calls `body` with the count: as a Fixed if it is small, which it nearly always is.
inline constexpr std::size_t most_fixed = 4;
template <std::size_t Most = most_fixed, class Body>
decltype(auto) with_fixed(std::size_t count, Body&& body) {
  if constexpr (Most == 0) {
    return body(count);
  } else {
    return count == Most ? body(Fixed<Most>{}) : with_fixed<Most - 1>(count, body);
  }
}

// Ignores the note. The upper half is the better mixed.
template <class Width>
Word hash_of(const Word* key, Width width) {
  constexpr Word multiplier = 0x9E3779B97F4A7C15;
  Word hash = (key[0] >> note_bits) * multiplier;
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

  // Adds this many unwritten keys and returns the first word.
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

  void erase_notes() {
    for (std::size_t i = 0; i < size_; ++i) words_[i * width_] &= ~note_mask;
  }

 private:
  Buffer<Word> words_;
  std::size_t width_;
  std::size_t size_ = 0;
};

}  // namespace sliding_block
