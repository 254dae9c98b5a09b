#include "input/likely_mistakes.h"

#include <algorithm>

#include "input/rule_lines.h"

namespace sliding_block {
namespace {

// Cars that may slide sideways, of which one is to drive along its lane to the edge.
bool looks_like_rush_hour(const Puzzle& puzzle) {
  constexpr std::size_t fewest_cars = 3;
  if (puzzle.goals.size() != 1 || puzzle.pieces.size() < fewest_cars) return false;
  const auto is_free_car = [&](const Piece& piece) {
    return puzzle.shape(piece.shape).is_straight() && piece.mobility.horizontal &&
           piece.mobility.vertical;
  };
  if (!std::all_of(puzzle.pieces.begin(), puzzle.pieces.end(), is_free_car)) return false;

  const Goal& goal = puzzle.goals.front();
  const bool lies_across = puzzle.shape(goal.shape).bounds().size.height == 1;
  const auto is_in_lane = [&](const Piece& piece) {
    return piece.shape == goal.shape && (lies_across ? piece.anchor.row == goal.anchor.row
                                                     : piece.anchor.column == goal.anchor.column);
  };
  return goal.piece ? is_in_lane(puzzle.piece(*goal.piece))
                    : std::any_of(puzzle.pieces.begin(), puzzle.pieces.end(), is_in_lane);
}

// As when a 15-puzzle is typed as blocks, with the order of the lines for its numbers.
bool starts_solved_by_likeness(const Puzzle& puzzle) {
  const auto is_like_first = [&](const Piece& piece) {
    return piece.shape == puzzle.pieces.front().shape;
  };
  return !puzzle.goals.empty() && puzzle.pieces.size() > 1 &&
         std::all_of(puzzle.pieces.begin(), puzzle.pieces.end(), is_like_first) &&
         std::all_of(puzzle.goals.begin(), puzzle.goals.end(), [&](const Goal& goal) {
           const auto piece =
               std::partition_point(puzzle.pieces.begin(), puzzle.pieces.end(),
                                    [&](const Piece& other) { return other.anchor < goal.anchor; });
           return piece != puzzle.pieces.end() && piece->anchor == goal.anchor &&
                  piece->shape == goal.shape;
         });
}

}  // namespace

void note_likely_mistakes(std::string_view file, LoadedPuzzle& loaded) {
  const Puzzle& puzzle = loaded.puzzle;
  const bool is_blocks = loaded.format == Format::Blocks;
  const auto note = [&](const std::string& text) { loaded.notes.push_back(located(file, text)); };
  if (looks_like_rush_hour(puzzle)) {
    note(std::string(
             "this looks like Rush Hour, but its pieces may slide sideways; to forbid that, ") +
         (is_blocks ? "give -lengthwise" : "add the line 'lengthwise', or give -lengthwise"));
  }
  if (!puzzle.pieces.empty() && puzzle.holes() == 0) {
    note(std::string("the tray is full, so nothing can move") +
         (is_blocks ? "" : "; an empty cell is _"));
  }
  if (is_blocks && starts_solved_by_likeness(puzzle)) {
    note(
        "the start meets the goal, because blocks of one size are alike; to tell them apart, "
        "write one file with a grid of numbers or letters");
  }
}

void note_rules_in_title(const Text& text, LoadedPuzzle& loaded) {
  std::span<const Line> lines = text.lines;
  take_rules(lines);
  for (const Line& line : lines) {
    if (!rule_in(line)) continue;
    loaded.notes.push_back(
        located(text.name, line.number,
                quote(line.text) + " is taken as a title; a rule must follow the grids"));
  }
}

}  // namespace sliding_block
