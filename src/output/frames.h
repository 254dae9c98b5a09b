// The two plain-text answers. People compare them with `diff`, so no byte of them may change.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

// The tray before the first move and after each.
void write_frames(Writer& out, const Report& report);

// One line for each straight run of an anchor.
void write_move_list(Writer& out, const Report& report);

}  // namespace sliding_block::output
