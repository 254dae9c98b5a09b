// One HTML page on which to try the puzzle and to watch its solution. It needs no network, and
// holds the tray once and each move once. The scripts in page/ do the rest: start at page/main.js.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

void write_page(Writer& out, const Report& report);

}  // namespace sliding_block::output
