// The phrases that several outputs share. Whatever came from outside leaves here printable.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "output/report.h"
#include "puzzle/wording.h"

namespace sliding_block::output {

// "down, left 2"
std::string route_in_words(const Route& route);

// "b down, left 2". A number is called "piece 17", lest it be taken for the number of the move.
std::string move_in_words(const std::string& name, const Route& route);

// "b went back right 2, up", of the same move.
std::string undoing_in_words(const std::string& name, Route route);

// The title that the puzzle's file gives it, or else the names of the files without their folders.
std::string title_of(std::string_view title, std::span<const std::string> files);

// "One move: one piece, one cell."
std::string meaning_of(Metric metric);

// "Solved in 116 moves, the fewest possible." Or that it cannot be, or, before any search, its
// size.
std::string headline_of(const Report& report);

// What a move is, or why there is no solution. May be empty.
std::string footnote_of(const Report& report);

// What stands above a picture or a page.
struct Heading {
  std::string title;
  std::string headline;
  std::string footnote;
};

Heading heading_of(const Report& report);

}  // namespace sliding_block::output
