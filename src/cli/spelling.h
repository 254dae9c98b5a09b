// Each line just as the solver would print it, for -strict. Like frame_check.h, it shares no code
// with that printing.
#pragma once

#include <optional>
#include <string>

#include "cli/demands.h"
#include "input/solution_reader.h"

namespace sliding_block {

// Nothing for other text.
std::optional<std::string> solvers_spelling(const Meaning& meaning);

Denial solvers_denial(AnswerForm form, std::optional<MoveCount> maximum_moves);

}  // namespace sliding_block
