// The solver for another program: texts in memory take the place of files, standard output and
// standard error. The C interface and the web page call this.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "command/command.h"

namespace sliding_block {

struct Reply {
  ExitCode status = ExitCode::Yes;
  std::string output{};
  std::string messages{};
};

// Setting `cancel` stops the search as Ctrl-C does.
Reply run_on_texts(std::vector<Input> texts, std::vector<std::string> options,
                   const std::atomic<bool>& cancel = false, const ProgressListener& listener = {});

}  // namespace sliding_block
