// Finds the part that each row of a document plays in a file of grids: title, header, row of the
// start or of the goal, or exit mark. It looks only at the rows' widths and at what stands between
// them. What the cells mean is for grids.cpp to say.
#pragma once

#include "input/border.h"
#include "input/document.h"

namespace sliding_block {

inline constexpr Size standard_board{6, 6};  // of Rush Hour

struct Layout {
  std::vector<Row> title{};
  std::optional<Row> header{};
  std::optional<Row> car_count{};  // the line below the header in a file of ITB's course
  Size size{};
  std::vector<Row> start{};  // without frames, bars and exit marks; one row may hold the whole grid
  std::vector<Row> goal{};   // empty if there is only one grid
  std::optional<ExitMark> exit{};
  bool has_goal_first = false;  // in the file
};

// Throws InputError at the first row that has no part to play.
Layout layout_of(const Document& document);

bool has_two_grids(const Document& document);

}  // namespace sliding_block
