// Lists of keys in sorted order, as a search keeps them on disk.
//
// Keys compare as long numbers whose last word is the most significant. The last move is not part
// of the position, and counts for nothing.
#pragma once

#include <span>

#include "search/movegen/keys.h"

namespace sliding_block {

template <class Width>
bool comes_before(const Word* a, const Word* b, Width width) {
  std::size_t word = width - 1;
  while (word > 0 && a[word] == b[word]) --word;
  return word > 0 ? a[word] < b[word] : a[0] >> last_move_bits < b[0] >> last_move_bits;
}

inline bool comes_before(Key a, Key b) { return comes_before(a.data(), b.data(), a.size()); }

// The number of the sorted keys that come before this one.
std::size_t count_before(KeySpan sorted, Key key);

// Sorts the keys, and keeps only one of each position.
void sort_without_repeats(Keys& keys, Keys& scratch);

// Sets the flag of each of the keys that is also among the others. Both lists must be sorted.
void flag_common(KeySpan keys, KeySpan others, std::span<bool> flags);

// Neighbours in a sorted list differ in few of their bytes. So each word is packed as its exclusive
// or with the same word of the key before: one byte that says which bytes of that are not zero, and
// then those bytes. The packed form is filled up to whole words, with at least one to spare.
void pack_keys(KeySpan sorted, Buffer<Word>& packed);                 // appends
void unpack_keys(const Word* packed, std::size_t count, Keys& keys);  // replaces

}  // namespace sliding_block
