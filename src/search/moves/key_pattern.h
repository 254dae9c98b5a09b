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
      const auto is_match = [&](std::size_t i) {
        Word difference = 0;
        for (std::size_t word = 0; word < width; ++word)
          difference |= (keys.words()[i * width + word] & mask[word]) ^ bits[word];
        return difference == 0;
      };
      std::size_t left = 0;  // nearly always none, which this loop finds with vector instructions
      for (std::size_t i = 0; i < keys.size(); ++i) left += is_match(i);
      for (std::size_t i = 0; left > 0; ++i) {
        if (!is_match(i)) continue;
        matches.push_back(keys[i]);
        --left;
      }
    });
  }

  std::vector<Word> mask;
  std::vector<Word> bits;
};

}  // namespace sliding_block
