// A list of 32-bit numbers, sorted and written as the gaps between them, seven bits to a byte. The
// top bit of a byte says that more of the same gap follows. A million numbers take two bytes each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "search/resources/buffer.h"

namespace sliding_block {

// Sorts the numbers, using `scratch`, and appends their packed form.
void pack_run(Buffer<std::uint32_t>& numbers, Buffer<std::uint32_t>& scratch,
              Buffer<std::byte>& packed);

void unpack_run(std::span<const std::byte> packed, Buffer<std::uint32_t>& numbers);

}  // namespace sliding_block
