#include "output/words.h"

#include <algorithm>

namespace sliding_block {

std::string route_in_words(const Route& route) {
  std::string words;
  for (const Leg& leg : route) {
    if (!words.empty()) words += ", ";
    words += name_of(leg.direction);
    if (leg.length > 1) words += ' ' + std::to_string(leg.length);
  }
  return words;
}

std::size_t longest(std::span<const std::string> names) {
  std::size_t length = 1;
  for (const std::string& name : names) length = std::max(length, name.size());
  return length;
}

}  // namespace sliding_block
