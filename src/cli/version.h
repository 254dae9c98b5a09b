// The Makefile reads it from here too.
#pragma once

#include <string_view>

namespace sliding_block {

inline constexpr std::string_view version = "1.1.0";

}  // namespace sliding_block
