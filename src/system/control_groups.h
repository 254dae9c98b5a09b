// The limits that a Linux container puts on a process: the least that its control group, or any
// above that, has. Both versions of control groups are read.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "system/bytes.h"

namespace sliding_block::os {

// The text of the file at this path; empty if there is none.
using FileReader = std::function<std::string(const std::string& path)>;

std::optional<Bytes> container_memory(const FileReader& read);

// Its share of the processors' time, rounded up.
std::optional<std::size_t> container_cores(const FileReader& read);

}  // namespace sliding_block::os
