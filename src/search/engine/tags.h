// The lowest byte of a slot says what the slot is: empty, being written, or holding a key that is
// searched at some bound. Only the bounds near the current one count. A slot with an older one is
// vacant, so forgetting an iteration costs nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "puzzle/move.h"
#include "search/moves/keys.h"

namespace sliding_block {

// Besides these, a bound modulo the cycle, with the top bit set.
enum class Tag : std::uint8_t { Empty, Writing };

inline constexpr MoveCount tag_cycle = 128;

constexpr Tag tag_of(MoveCount bound) { return static_cast<Tag>(bound | tag_cycle); }
constexpr Tag tag_in(Word first_word) { return static_cast<Tag>(first_word); }
constexpr Word with_tag(Word first_word, Tag tag) { return (first_word & ~note_mask) | Word(tag); }

// The bounds that count.
class TagWindow {
 public:
  TagWindow(MoveCount oldest, MoveCount newest) : oldest_(oldest), newest_(newest) {
    is_vacant_.fill(true);
    is_vacant_[index_of(Tag::Writing)] = false;
    for (MoveCount bound = oldest; bound <= newest; ++bound)
      is_vacant_[index_of(tag_of(bound))] = false;
  }

  MoveCount oldest() const { return oldest_; }
  MoveCount newest() const { return newest_; }
  bool is_vacant(Tag tag) const { return is_vacant_[index_of(tag)]; }

  // For the tag of a bound that counts.
  MoveCount bound_of(Tag tag) const {
    return oldest_ + static_cast<MoveCount>((index_of(tag) - oldest_) % tag_cycle);
  }

 private:
  MoveCount oldest_;
  MoveCount newest_;
  std::array<bool, note_mask + 1> is_vacant_;
};

}  // namespace sliding_block
