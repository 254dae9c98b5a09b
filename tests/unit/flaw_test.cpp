// Tests the consistency check, on puzzles that are built directly instead of being read from text.
#include "core/flaw.h"

#include <limits>

#include "support/check.h"

namespace sliding_block {
namespace {

constexpr ShapeId unit{0};
constexpr ShapeId tee{1};  // the anchor, and a row of three cells below it

// A 3x3 tray with a wall at the bottom right.
Puzzle tray(std::vector<Piece> pieces, std::vector<Goal> goals = {}) {
  const std::vector<Cell> cells{{0, 1}, {1, 0}, {1, 1}, {1, 2}};
  Puzzle puzzle{Grid<Terrain>({3, 3}),
                {Shape(Size{1, 1}), Shape(cells)},
                std::move(pieces),
                std::move(goals)};
  puzzle.tray[{2, 2}] = Terrain::Wall;
  return puzzle;
}

Fault fault_of(const Puzzle& puzzle) { return find_flaw(puzzle).value().fault; }

TEST(pieces_may_nest_and_goals_may_lie_on_pieces) {
  CHECK(!find_flaw(tray({{unit, {0, 0}}, {tee, {0, 1}}}, {{unit, Cell{1, 1}}})));
}

TEST(an_overlap_names_both_pieces_and_the_cell) {
  const Flaw flaw = find_flaw(tray({{unit, {0, 0}}, {tee, {0, 1}}, {unit, {1, 0}}})).value();
  CHECK(flaw.fault == Fault::Overlap && flaw.stage == Stage::Start);
  CHECK(flaw.culprit == 2 && flaw.earlier == 1 && flaw.cell == Cell{1, 0});
}

TEST(goals_are_checked_like_pieces) {
  const Flaw flaw = find_flaw(tray({}, {{unit, Cell{0, 0}}, {tee, Cell{1, 1}}})).value();
  CHECK(flaw.fault == Fault::OnWall && flaw.stage == Stage::Goal);
  CHECK(flaw.culprit == 1 && flaw.cell == Cell{2, 2});
  CHECK(fault_of(tray({}, {{unit, Cell{0, 0}}, {unit, Cell{0, 0}}})) == Fault::Overlap);
}

TEST(the_places_of_a_choice_may_overlap_anything_but_must_fit) {
  const auto with_choice = [](std::vector<Cell> places) {
    return tray({{tee, {0, 1}}, {unit, {0, 0}}},
                {{unit, Places(std::move(places)), PieceId{1}}, {tee, Cell{0, 1}, PieceId{0}}});
  };
  CHECK(!find_flaw(with_choice({{1, 1}, {0, 1}, {1, 1}})));
  CHECK(fault_of(with_choice({{1, 1}, {1, 1}})) == Fault::Overlap);
  CHECK(fault_of(with_choice({{0, 0}, {2, 2}})) == Fault::OnWall);
  CHECK(fault_of(with_choice({{0, 0}, {2, 3}})) == Fault::OutsideTray);
}

TEST(every_side_of_the_tray_is_a_bound) {
  for (const Cell anchor : {Cell{-1, 1}, Cell{0, 0}, Cell{0, 2}, Cell{2, 1}}) {
    CHECK(fault_of(tray({{tee, anchor}})) == Fault::OutsideTray);
  }
}

TEST(extreme_numbers_do_not_overflow) {
  constexpr int most = std::numeric_limits<int>::max();
  constexpr int least = std::numeric_limits<int>::min();
  CHECK(fault_of(tray({{tee, {most, least}}})) == Fault::OutsideTray);
  Puzzle puzzle = tray({{unit, {1, 1}}});
  puzzle.shapes[0] = Shape(Size{most, most});
  CHECK(fault_of(puzzle) == Fault::OutsideTray);
  for (const Size size : {Size{0, 1}, Size{1, least}, Size{-1, -1}}) {
    puzzle.shapes[0] = Shape(size);
    CHECK(fault_of(puzzle) == Fault::SizeBelowOne);
  }
}

}  // namespace
}  // namespace sliding_block
