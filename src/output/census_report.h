// Writes the result of -census as text, as an SVG picture, or as an HTML page.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

// Users compare the output of these two with `diff`, so it must not change by a single byte. The
// first gives each figure a line, with its name. The second writes a tab before each.
void write_census_lines(Writer& out, const CensusReport& report);
void write_census_figures(Writer& out, const CensusReport& report);

// These two also show a bar chart of the distances, the hardest start and the goal.
void write_census_picture(Writer& out, const CensusReport& report);
void write_census_page(Writer& out, const CensusReport& report);

}  // namespace sliding_block::output
