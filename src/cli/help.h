// What -help and -version print.
#pragma once

#include <string>

#include "cli/program.h"

namespace sliding_block {

std::string solver_help();
std::string tester_help();
std::string version_line(const Program& program);

}  // namespace sliding_block
