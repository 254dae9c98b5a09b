// The version of both programs. The Makefile reads it from this file too.
#pragma once

#include <string_view>

namespace sliding_block {

inline constexpr std::string_view version = "1.3.0";

}  // namespace sliding_block
