// Lanes hold the masks of several positions, and work on them all with vector instructions.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "search/model/masks.h"

namespace sliding_block {

// What one register holds.
template <class Mask>
struct Register {
  static constexpr std::size_t lanes = 1;
  using Type = Mask;
};

#if defined(__GNUC__) && !defined(SLIDING_BLOCK_PORTABLE)
// Two words, as SSE2 and NEON have: every x86-64 and every 64-bit ARM.
template <>
struct Register<Word> {
  static constexpr std::size_t lanes = 2;
  using Type [[gnu::vector_size(lanes * sizeof(Word))]] = Word;
};
#endif

template <class Mask>
class Lanes {
  using Part = typename Register<Mask>::Type;
  static constexpr std::size_t parts = sizeof(Mask) == sizeof(Word) ? 4 : 1;
  static constexpr std::size_t lanes_per_part = Register<Mask>::lanes;

 public:
  static constexpr std::size_t count = parts * lanes_per_part;

  static Lanes all(Mask mask) {
    return each([&](std::size_t /*i*/) { return Part{} | mask; });
  }
  static Lanes load(const Mask* masks) {
    return each([&](std::size_t i) {
      Part part;
      std::memcpy(&part, masks + i * lanes_per_part, sizeof part);
      return part;
    });
  }
  void store(Mask* masks) const {
    each([&](std::size_t i) {
      std::memcpy(masks + i * lanes_per_part, &parts_[i], sizeof(Part));
      return Part{};
    });
  }

  bool any() const {
    Part joined{};
    each([&](std::size_t i) { return joined |= parts_[i]; });
    const auto masks = std::bit_cast<std::array<Mask, lanes_per_part>>(joined);
    return (masks.front() | masks.back()) != 0;
  }

  Lanes operator&(const Lanes& other) const {
    return each([&](std::size_t i) { return parts_[i] & other.parts_[i]; });
  }
  Lanes operator|(const Lanes& other) const {
    return each([&](std::size_t i) { return parts_[i] | other.parts_[i]; });
  }
  Lanes operator^(const Lanes& other) const {
    return each([&](std::size_t i) { return parts_[i] ^ other.parts_[i]; });
  }
  Lanes operator<<(Word shift) const {
    return each([&](std::size_t i) { return parts_[i] << shift; });
  }
  Lanes operator>>(Word shift) const {
    return each([&](std::size_t i) { return parts_[i] >> shift; });
  }

 private:
  // Written out for each part, not looped, so that the parts stay in registers.
  template <class Make>
  static Lanes each(Make make) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      Lanes lanes;
      lanes.parts_ = {make(Index)...};
      return lanes;
    }
    (std::make_index_sequence<parts>{});
  }

  std::array<Part, parts> parts_;
};

}  // namespace sliding_block
