// Stand-ins for std::bit_cast and std::atomic_ref, which the libc++ of many Macs lacks.
#pragma once

#include <atomic>

namespace sliding_block {

template <class To, class From>
constexpr To same_bits(const From& from) {
  return __builtin_bit_cast(To, from);
}

template <class T>
std::atomic<T>& atomically(T& value) {
  static_assert(sizeof(std::atomic<T>) == sizeof(T) && std::atomic<T>::is_always_lock_free);
  return reinterpret_cast<std::atomic<T>&>(value);
}

}  // namespace sliding_block
