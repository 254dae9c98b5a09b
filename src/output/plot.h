// A bar chart of the positions at each distance from the start, in SVG.
#pragma once

#include "output/writer.h"
#include "puzzle/census.h"

namespace sliding_block::output {

// In pixels.
inline constexpr Size plot_size{260, 520};

// The content of an <svg> of that size, with its own style.
void write_plot(Writer& out, const Census& census);

}  // namespace sliding_block::output
