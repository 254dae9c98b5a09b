// Prints a solution as frames or as a list of moves. Users compare this output with `diff`, so it
// must not change by a single byte.
#pragma once

#include "core/position.h"

namespace sliding_block {

using PlayedSolution = std::optional<std::vector<PlayedMove>>;  // nothing if there is none

// "Puzzle can be solved in 4 moves:", or that it cannot.
std::string first_line(const PlayedSolution& solution, std::optional<MoveCount> maximum_moves);

// The first line, and then the tray before the first move and after each move.
void print_frames(const Puzzle& puzzle, const PlayedSolution& solution,
                  std::optional<MoveCount> maximum_moves, const Print& print);

// A line "row column new_row new_column" for each straight run of each move's anchor.
void print_move_list(const PlayedSolution& solution, const Print& print);

// For example, "down, left 2".
std::string route_in_words(const Route& route);

// The pieces, sorted by their anchors at the start.
std::vector<PieceId> pieces_in_reading_order(const Puzzle& puzzle);

// The name of each piece. Blocks have none in their file, and get a-z, A-Z and 0-9 in reading
// order, or the numbers from 1 if there are more than 62.
std::vector<std::string> piece_names(const Puzzle& puzzle);

// The length of the longest name, and at least 1. This is the width of a cell in a frame.
std::size_t width_of_names(std::span<const std::string> names);

}  // namespace sliding_block
