// The forms in which an answer can be written.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "puzzle/geometry.h"

namespace sliding_block {

enum class OutputKind : std::uint8_t { Frames, Moves, Json, Svg, Html };

inline constexpr std::array all_output_kinds{OutputKind::Frames, OutputKind::Moves,
                                             OutputKind::Json, OutputKind::Svg, OutputKind::Html};

constexpr std::string_view name_of(OutputKind kind) {
  constexpr std::array<std::string_view, 5> names{"frames", "moves", "json", "svg", "html"};
  return names[index_of(kind)];
}

}  // namespace sliding_block
