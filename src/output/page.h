// One HTML page that plays the solution and needs no network. It holds the tray once and each move
// once; page/player.js does the rest.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

void write_page(Writer& out, const Report& report);

}  // namespace sliding_block::output
