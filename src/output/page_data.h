// What the page's script needs to let a person play: the tray, the rules, the goal, and how to
// write a position as a file. page/board.js reads it.
#pragma once

#include "output/report.h"
#include "output/scene.h"
#include "output/writer.h"

namespace sliding_block::output {

// One JSON object, safe inside a <script>.
void write_page_data(Writer& out, const Report& report, const Scene& scene);

}  // namespace sliding_block::output
