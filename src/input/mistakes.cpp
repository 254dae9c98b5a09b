// Mistakes that the forms themselves would not catch, or would not name.
#include "core/move_rule.h"
#include "input/forms.h"
#include "input/numbers.h"
#include "input/puzzle_list.h"
#include "input/title.h"

namespace sliding_block {
namespace {

// Whether this is probably Rush Hour with the rule `lengthwise` forgotten: all pieces are straight
// but may slide sideways, and the only goal lies in the lane of its piece.
bool looks_like_rush_hour(const Puzzle& puzzle) {
  constexpr std::size_t fewest_cars = 3;
  const auto is_free_car = [&](const Piece& piece) {
    return puzzle.shape(piece.shape).is_straight() && piece.mobility.horizontal &&
           piece.mobility.vertical;
  };
  if (puzzle.goals.size() != 1 || puzzle.pieces.size() < fewest_cars ||
      !is_true_of_all(puzzle.pieces, is_free_car))
    return false;

  const Goal& goal = puzzle.goals.front();
  const bool lies_across = puzzle.shape(goal.shape).bounds().size.height == 1;
  const auto is_in_lane = [&](const Piece& piece) {
    return piece.shape == goal.shape && is_true_of_any(goal.places, [&](Cell place) {
             return lies_across ? piece.anchor.row == place.row
                                : piece.anchor.column == place.column;
           });
  };
  return goal.piece ? is_in_lane(puzzle.piece(*goal.piece))
                    : is_true_of_any(puzzle.pieces, is_in_lane);
}

// Whether all blocks have the same size and already stand on the goals. This happens when someone
// types a 15-puzzle as blocks, and expects the order of the lines to number the tiles.
bool is_solved_by_equal_blocks(const Puzzle& puzzle) {
  const auto is_like_first = [&](const auto& placed) {
    return placed.shape == puzzle.pieces[0].shape;
  };
  const auto precedes = [](const auto& a, const auto& b) {
    return first_anchor(a) < first_anchor(b);
  };
  return !puzzle.goals.empty() && puzzle.pieces.size() > 1 &&
         is_true_of_all(puzzle.pieces, is_like_first) &&
         is_true_of_all(puzzle.goals, is_like_first) &&
         std::includes(puzzle.pieces.begin(), puzzle.pieces.end(), puzzle.goals.begin(),
                       puzzle.goals.end(), precedes);
}

// Single cells that touch and share a name make one piece, which often fills the tray from side to
// side.
std::optional<std::string> wedged_piece(const Puzzle& puzzle) {
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    const Piece& piece = puzzle.pieces[i];
    if (puzzle.shape(piece.shape).is_rectangle()) continue;
    const MoveRule rule(puzzle, piece.shape, {.passes_gates = true});
    if (!is_true_of_any(all_directions,
                        [&](Direction way) { return rule.may_step(piece.anchor, way); }))
      return puzzle.names[i];
  }
  return std::nullopt;
}

// Whether the row gives a car as its orientation and three numbers.
bool is_car_in_table(const Row& row) {
  const auto is_orientation = [](std::string_view field) {
    return is_among(lower_case(field), {"h", "v", "horizontal", "vertical"});
  };
  const auto fields = row.words() <= 6 ? fields_in(row.text()) : std::vector<std::string_view>();
  return is_true_of_any(fields, is_orientation) &&
         std::count_if(fields.begin(), fields.end(), number_in) >= 3;
}

bool has_hyphens_as_gaps(const Row& row) {
  const std::string_view text = row.text();
  return text.find('-', 1) < text.size() - 1 && text.find("--") == std::string::npos &&
         text.find_first_not_of("0123456789_x-") == std::string::npos;
}

}  // namespace

void refuse_other_files(const Document& document) {
  const Rows rows = document.rows;
  const Rows body = rows.subspan(title_length(rows));
  if (looks_like_blocks(rows) && document.rules.empty())
    throw body[1].error(
        "lines of four numbers are the block format, which needs a goal file too: give INIT GOAL");
  // Outside a batch, two squares of numbers are a start and its goal.
  if (is_list(document) && !numbers_of(rows).is_whole())
    throw rows.back().error(
        "the file holds a puzzle on each line; a list needs -batch, and a comment begins with //");
  if (2 * std::count_if(rows.begin(), rows.end(), is_car_in_table) > std::ssize(rows) &&
      !has_two_grids(document)) {
    throw InputError(document.name,
                     "this is a table of cars, which is not read; draw the board as a grid, with a "
                     "letter for each car, X for the red one and . for an empty cell");
  }
  if (!body.empty() && is_true_of_all(body, has_hyphens_as_gaps) && !numbers_of(rows).is_whole() &&
      !has_rule(document.rules, RuleKind::Empty))
    throw body[0].error(body[0].quoted() +
                        " has hyphens between its cells; part the numbers with spaces");
}

void note_likely_mistakes(std::string_view file, const ReadOptions& options, LoadedPuzzle& loaded) {
  const Puzzle& puzzle = loaded.puzzle;
  const bool is_blocks = loaded.format == Format::Blocks;
  const auto note = [&](const std::string& text) { loaded.notes.push_back(located(file, text)); };
  if (options.number_goal && loaded.format != Format::Numbers)
    note("-goal is left aside: it is for a number puzzle without a goal grid");
  if (loaded.has_goal && puzzle.goals.empty()) note("the goal is empty, so the start meets it");
  if (const std::optional<std::string> name = is_blocks ? std::nullopt : wedged_piece(puzzle)) {
    note("piece " + quote(*name) +
         " can never move, even if it is alone; if each of its cells is a " +
         "piece, add the line " + quote("tiles: " + *name));
  }
  if (!loaded.is_free_by_rule && looks_like_rush_hour(puzzle)) {
    note(std::string(
             "this looks like Rush Hour, but its pieces may slide sideways; to forbid that, ") +
         (is_blocks ? "give -lengthwise" : "add the line 'lengthwise', or give -lengthwise"));
  }
  if (!puzzle.pieces.empty() && puzzle.holes() == 0) {
    note(std::string("the tray is full, so nothing can move") +
         (is_blocks ? "" : "; write _ for an empty cell, or add a line such as 'empty: x'"));
  }
  if (is_blocks && is_solved_by_equal_blocks(puzzle)) {
    note(
        "the start meets the goal, because blocks of one size are alike; to tell them apart, "
        "write one file with a grid of numbers or letters");
  }
}

}  // namespace sliding_block
