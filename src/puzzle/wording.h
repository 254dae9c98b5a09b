// Counts and cells as messages give them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "puzzle/geometry.h"

namespace sliding_block {

// "1 row", "2 rows".
inline std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

inline std::string row_and_column(Cell cell) {
  return "row " + std::to_string(cell.row) + ", column " + std::to_string(cell.column);
}

}  // namespace sliding_block
