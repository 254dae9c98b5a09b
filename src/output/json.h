// The answer for other programs. Its fields are a contract, described in the manual: fields may be
// added, but to change or remove one takes a new format version.
#pragma once

#include "output/report.h"
#include "output/writer.h"

namespace sliding_block::output {

void write_json(Writer& out, const Report& report);
void write_json(Writer& out, const CensusReport& report);

// The same object on one line. For a failure, all that is not known is null.
void write_json_line(Writer& out, const Report& report);
void write_json_line(Writer& out, const Failure& failure);

// The value of "moves" alone. It holds no text from outside, so it is safe inside a <script>.
void write_json_moves(Writer& out, const Report& report);

}  // namespace sliding_block::output
