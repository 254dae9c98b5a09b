// Memory that is not in the cache takes a hundred nanoseconds to answer, but can answer many
// questions at once. So loops ask for it well before they look at it.
#pragma once

namespace sliding_block {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace sliding_block
