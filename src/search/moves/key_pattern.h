// Some bits of a key, and the values that they must have. Where a key holds the pieces in fixed
// fields, this is the goal.
#pragma once

#include <cstddef>
#include <vector>

#include "search/moves/keys.h"

namespace sliding_block {

struct KeyPattern {
  explicit KeyPattern(std::size_t width) : mask(width), bits(width) {}

  void select_matches(KeySpan keys, Keys& matches) const {
    with_fixed(mask.size(), [&](auto width) {
      for (std::size_t i = 0; i < keys.size(); ++i) {
        Word difference = 0;
        for (std::size_t w = 0; w < width; ++w) difference |= (keys[i][w] & mask[w]) ^ bits[w];
        if (difference == 0) matches.push_back(keys[i]);
      }
    });
  }

  std::vector<Word> mask;
  std::vector<Word> bits;
};

}  // namespace sliding_block
