// The phrases that several outputs share.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "puzzle/move.h"

namespace sliding_block {

// "down, left 2"
std::string route_in_words(const Route& route);

// The length of the longest name, and at least 1.
std::size_t longest(std::span<const std::string> names);

}  // namespace sliding_block
