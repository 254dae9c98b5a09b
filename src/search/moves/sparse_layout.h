// A large tray's key lists only how the position differs from the start.
//
// A change is a kind and an anchor that hold in one of the two but not in the other. Pieces of a
// kind are not told apart, so among 9,999 unit blocks and one hole every position is two changes,
// however far the hole has gone. The changes are sorted and packed, with zeros after the last. The
// start and the changes give the position back, and a position has one such list: the key is exact.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/model/problem.h"
#include "search/moves/keys.h"

namespace sliding_block {

enum class Change : Word {};
using Changes = std::vector<Change>;  // sorted

class SparseLayout {
 public:
  SparseLayout(const Problem& problem, std::size_t moved_pieces)
      : kind_bits_(
            static_cast<int>(std::bit_width(std::max<std::size_t>(1, problem.kinds.size()) - 1))),
        bits_(kind_bits_ +
              static_cast<int>(std::bit_width(static_cast<Word>(problem.floor.spots() | 1)))),
        per_word_((word_bits - note_bits) / bits_) {
    // A moved piece makes two changes: where it was, and where it is.
    const std::size_t changes = 2 * std::min(moved_pieces, problem.puzzle.pieces.size());
    width_ = std::max<std::size_t>(1, (changes + per_word_ - 1) / per_word_);
  }

  std::size_t width() const { return width_; }

  // Never zero.
  Change change(KindId kind, Spot anchor) const {
    return Change{static_cast<Word>(anchor + 1) << kind_bits_ | index_of(kind)};
  }
  Spot anchor_of(Change change) const { return static_cast<Spot>(Word(change) >> kind_bits_) - 1; }
  KindId kind_of(Change change) const {
    return static_cast<KindId>(Word(change) & low_bits(kind_bits_));
  }

  // False, with nothing done, if they do not fit.
  bool pack(const Changes& changes, Keys& keys) const {
    if (changes.size() > width_ * per_word_) return false;
    Word* key = keys.extend(1);
    auto next = changes.begin();
    for (std::size_t word = 0; word < width_; ++word) {
      Word packed = 0;
      for (std::size_t i = 0; i < per_word_ && next != changes.end(); ++i) {
        packed |= Word(*next++) << (note_bits + i * bits_);
      }
      key[word] = packed;
    }
    return true;
  }

  template <class Visit>
  void for_each_change(Key key, Visit visit) const {
    for (const Word word : key) {
      for (Word rest = word >> note_bits; rest != 0; rest >>= bits_) {
        visit(Change{rest & low_bits(bits_)});
      }
    }
  }

  std::size_t most_changes() const { return width_ * per_word_; }

  // Returns the end of what it wrote.
  Change* unpack(Key key, Change* changes) const {
    for_each_change(key, [&](Change change) { *changes++ = change; });
    return changes;
  }

  // Copies a key that has no note, with the change added, or taken out if it was there. Both have a
  // word more than `width()`, to overflow into; that of `key` must not be full.
  void toggle(const Word* key, Change change, Word* out) const {
    const int last = note_bits + (static_cast<int>(per_word_) - 1) * bits_;  // its place in a word
    const Word one = low_bits(bits_);
    const Word all = low_bits(last + bits_ - note_bits) << note_bits;
    const Word value = Word(change);
    const auto is_before = [&](Word other) { return other - 1 < value - 1; };  // zeros come last

    std::size_t word = 0;
    for (; is_before(key[word] >> last); ++word) out[word] = key[word];
    int place = note_bits;
    for (int at = note_bits; at < last; at += bits_)
      place += is_before(key[word] >> at & one) * bits_;
    const Word before = key[word] & low_bits(place);
    const Word rest = key[word] ^ before;

    if ((rest >> place & one) == value) {
      Word shifted = before | (rest ^ value << place) >> bits_;
      for (; word < width_; shifted = key[++word] >> bits_ & all)
        out[word] = shifted | (key[word + 1] >> note_bits & one) << last;
      out[word] = shifted;
    } else {
      out[word] = before | value << place | (rest << bits_ & all);
      for (++word; word <= width_; ++word)
        out[word] = key[word - 1] >> last << note_bits | (key[word] << bits_ & all);
    }
  }

 private:
  static Word low_bits(int count) { return (Word{1} << count) - 1; }

  int kind_bits_;
  int bits_;
  std::size_t per_word_;
  std::size_t width_ = 0;
};

}  // namespace sliding_block
