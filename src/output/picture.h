// The start and the goal as one SVG picture.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

void write_picture(Writer& out, const Report& report);

}  // namespace sliding_block::output
