// What must hold if the program is right. The sanitizer builds check it; the others only compile
// it.
#pragma once

#include <stdexcept>

namespace sliding_block {

#ifdef SLIDING_BLOCK_CHECKED
inline constexpr bool checks_invariants = true;
#else
inline constexpr bool checks_invariants = false;
#endif

}  // namespace sliding_block

#define INVARIANT(...)                                  \
  (!::sliding_block::checks_invariants || (__VA_ARGS__) \
       ? void()                                         \
       : throw std::logic_error(__FILE__ ": broken invariant: " #__VA_ARGS__))
