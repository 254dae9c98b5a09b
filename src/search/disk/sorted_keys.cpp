#include "search/disk/sorted_keys.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace sliding_block {
namespace {

// A radix sort that begins with the most significant digit. Much of a key is the same throughout a
// list, so each digit begins at the highest bit in which the keys of its part differ.
template <class Width>
class RadixSort {
 public:
  RadixSort(Word* keys, Word* scratch, Width width)
      : keys_(keys), scratch_(scratch), width_(width) {}

  void sort(std::size_t count) {
    for (parts_.push_back({0, count}); !parts_.empty();) {
      const Part part = parts_.back();
      parts_.pop_back();
      split(part);
    }
    insertion_sort(count);
  }

 private:
  struct Part {
    std::size_t first;
    std::size_t count;
  };

  static constexpr int digit_bits = 8;
  static constexpr std::size_t few = 16;  // A part with no more keys is left to the insertion sort.

  Word* at(std::size_t i) const { return keys_ + i * width_; }

  void split(Part part) {
    if (part.count <= few) return;
    const Word* const keys = at(part.first);
    std::size_t word = width_;
    Word differing = 0;
    while (differing == 0 && word-- > 0) {
      for (std::size_t i = 0; i < part.count; ++i)
        differing |= keys[i * width_ + word] ^ keys[word];
      if (word == 0) differing &= ~last_move_mask;
    }
    if (differing == 0) return;

    const int shift = std::max(0, static_cast<int>(std::bit_width(differing)) - digit_bits);
    const auto digit_of = [&](std::size_t i) {
      return static_cast<std::uint8_t>(keys[i * width_ + word] >> shift);
    };
    std::array<std::uint32_t, 1 << digit_bits> starts{};
    for (std::size_t i = 0; i < part.count; ++i) ++starts[digit_of(i)];
    std::uint32_t next = 0;
    for (std::uint32_t& start : starts) {
      if (start > few) parts_.push_back({part.first + next, start});
      next += std::exchange(start, next);
    }
    for (std::size_t i = 0; i < part.count; ++i)
      copy_key(keys + i * width_, scratch_ + starts[digit_of(i)]++ * width_, width_);
    std::copy_n(scratch_, part.count * width_, at(part.first));
  }

  void insertion_sort(std::size_t count) {
    for (std::size_t i = 1; i < count; ++i) {
      copy_key(at(i), scratch_, width_);
      std::size_t place = i;
      for (; place > 0 && comes_before(scratch_, at(place - 1), width_); --place)
        copy_key(at(place - 1), at(place), width_);
      copy_key(scratch_, at(place), width_);
    }
  }

  Word* keys_;
  Word* scratch_;
  Width width_;
  std::vector<Part> parts_;  // that are still to be split
};

// These two write and read one word in its packed form, and advance the pointer.
void pack_word(Word word, std::uint8_t*& out) {
  std::uint8_t& present = *out++ = 0;
  for (unsigned place = 0; word != 0; ++place, word >>= CHAR_BIT) {
    *out = static_cast<std::uint8_t>(word);
    present |= (*out != 0 ? 1 : 0) << place;
    out += *out != 0 ? 1 : 0;
  }
}

Word unpack_word(const std::uint8_t*& in) {
  Word word = 0;
  for_each_bit(Word{*in++}, [&](int place) { word |= Word{*in++} << CHAR_BIT * place; });
  return word;
}

}  // namespace

std::size_t count_before(KeySpan sorted, Key key) {
  std::size_t low = 0;
  for (std::size_t high = sorted.size(); low < high;) {
    const std::size_t middle = std::midpoint(low, high);
    if (comes_before(sorted[middle], key)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void sort_without_repeats(Keys& keys, Keys& scratch) {
  if (keys.empty()) return;
  scratch.clear();
  scratch.resize(keys.size());
  with_fixed(keys.width(), [&](auto width) {
    Word* const words = keys.words();
    RadixSort(words, scratch.words(), width).sort(keys.size());
    Word* last = words;
    for (const Word *key = words, *end = words + keys.size() * width; key != end; key += width) {
      last += comes_before(last, key, width) ? width : 0;
      copy_key(key, last, width);
    }
    keys.resize((last - words) / width + 1);
  });
}

void flag_common(KeySpan keys, KeySpan others, std::span<bool> flags) {
  if (keys.empty() || others.empty()) return;
  with_fixed(keys.width(), [&](auto width) {
    std::size_t i = count_before(keys, others[0]);
    for (std::size_t j = count_before(others, keys[0]); i < keys.size() && j < others.size();) {
      const Word* const key = keys.words() + i * width;
      const Word* const other = others.words() + j * width;
      const bool is_before = comes_before(key, other, width);
      const bool is_after = comes_before(other, key, width);
      if (!is_before && !is_after) flags[i] = true;
      i += is_after ? 0 : 1;
      j += is_before ? 0 : 1;
    }
  });
}

void pack_keys(KeySpan sorted, Buffer<Word>& packed) {
  const std::size_t width = sorted.width();
  const std::size_t count = sorted.size() * width;
  const std::size_t before = packed.size();
  const Word* const words = sorted.words();
  auto* const begin =
      reinterpret_cast<std::uint8_t*>(packed.extend(count + count / sizeof(Word) + 3));
  std::uint8_t* out = begin;
  for (std::size_t i = 0; i < count; ++i)
    pack_word(words[i] ^ (i < width ? 0 : words[i - width]), out);
  std::fill_n(out, 2 * sizeof(Word), 0);
  packed.resize(before + (out - begin) / sizeof(Word) + 2);
}

void unpack_keys(const Word* packed, std::size_t count, Keys& keys) {
  const std::size_t width = keys.width();
  keys.clear();
  Word* const words = keys.extend(count);
  const auto* in = reinterpret_cast<const std::uint8_t*>(packed);
  for (std::size_t i = 0; i < count * width; ++i)
    words[i] = unpack_word(in) ^ (i < width ? 0 : words[i - width]);
}

}  // namespace sliding_block
