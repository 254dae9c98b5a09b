// The puzzle in the form that the fast searches use. A Puzzle lists single pieces on a tray. A
// Problem groups those pieces into kinds, numbers the cells of the floor, and fixes the metric.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry.h"
#include "core/move_rule.h"
#include "core/puzzle.h"

namespace sliding_block {

// A spot is the number of a cell within a Floor, counted in reading order from 0.
using Spot = std::int32_t;

// A number for each cell that does not depend on the floor, for hashing. It is never zero.
constexpr std::uint64_t number_of(Cell cell) { return cell.row * longest_side + cell.column + 1; }

// A rectangle of numbered cells. A problem's floor is the smallest rectangle that holds every cell
// that is not a wall. Tables are indexed by spot, so a wall around the puzzle takes no space in
// them.
struct Floor {
  Cell corner;
  Size size;

  // The smallest rectangle that holds these cells, of which there is at least one.
  static Floor round(std::span<const Cell> cells) {
    Cell first = cells.front();
    Cell last = first;
    for (const Cell cell : cells) {
      first = {std::min(first.row, cell.row), std::min(first.column, cell.column)};
      last = {std::max(last.row, cell.row), std::max(last.column, cell.column)};
    }
    return {first, {last.row - first.row + 1, last.column - first.column + 1}};
  }

  friend auto operator<=>(const Floor&, const Floor&) = default;
  Cell last() const { return corner + Offset{size.height - 1, size.width - 1}; }
  Cell nearest_to(Cell cell) const {
    return {std::clamp(cell.row, corner.row, last().row),
            std::clamp(cell.column, corner.column, last().column)};
  }
  Spot spots() const { return size.area(); }
  bool contains(Cell cell) const { return size.contains(Cell{} + (cell - corner)); }
  Spot step_of(Offset offset) const { return offset.rows * size.width + offset.columns; }
  Spot spot_of(Cell cell) const { return step_of(cell - corner); }
  Cell cell_at(Spot spot) const { return corner + Offset{spot / size.width, spot % size.width}; }
};

// The pieces of one kind (see KindId).
//
// A kind's range is a rectangle that holds every anchor at which its pieces can ever stand. Gates
// and locked axes can make it much smaller than the floor: a car stays in its lane, and a piece
// that may not pass a gate stays on its side. Keys and tables need no space for anchors outside the
// range.
//
// The kind is solved when `goal_count()` of its pieces stand on anchors in `goals`. Ordinarily each
// of those anchors is a goal of its own, so all must be filled. A kind that has a choice is a
// single piece with a single goal, and the anchors are that goal's places.
struct Kind {
  KindId id{};
  MoveRule rule;
  Floor range{};
  std::vector<Cell> starts{};  // anchors, in reading order
  std::vector<Cell> goals{};   // likewise; any piece of the kind may fill any of them
  bool has_choice = false;

  const Shape& shape() const { return rule.shape(); }
  std::size_t pieces() const { return starts.size(); }
  std::size_t goal_count() const { return has_choice ? 1 : goals.size(); }
  std::span<const Cell> places_of(std::size_t goal) const {
    return has_choice ? std::span(goals) : std::span(goals).subspan(goal, 1);
  }
  bool is_goal(Cell anchor) const { return std::binary_search(goals.begin(), goals.end(), anchor); }
  bool starts_solved() const {
    return has_choice ? is_goal(starts.front())
                      : std::includes(starts.begin(), starts.end(), goals.begin(), goals.end());
  }
};

// Whether a piece of this kind, at this anchor, covers any of the marked cells.
bool overlaps(const Kind& kind, Cell anchor, const Grid<bool>& marked);

// A position in unpacked form: for each kind, the anchors of its pieces.
using Arrangement = std::vector<std::vector<Cell>>;

struct Problem {
  // The puzzle must outlive the problem. It can express all of those starts, so for `Starts::All`
  // each range is the whole floor.
  Problem(const Puzzle& source, Metric counted_in, Starts starts = Starts::Reachable);

  // The same kinds, with their starts and goals exchanged. See ReversedProblem.
  Problem(const Problem& forward, const Puzzle& reversed);

  const Kind& kind(KindId id) const { return kinds[index_of(id)]; }
  Arrangement start() const;

  // The anchors that every goal state fills. A kind that has a choice has none.
  Arrangement fixed_goals() const;

  bool starts_solved() const;

  // Whether there is just one goal state.
  bool has_full_goal() const;

  // The puzzle with its pieces moved to these anchors. Pieces of one kind keep their order.
  Puzzle started_at(const Arrangement& position) const;

  // Whether pieces of this kind may move in all directions, and may cover every cell but the walls.
  bool is_unrestricted(const Kind& kind) const;

  // By cell: whether it is a wall, or lies under one of the fixed goals.
  Grid<bool> taken_by_goals() const;

  const Puzzle& puzzle;
  Metric metric;
  std::vector<Kind> kinds;
  Floor floor;
  int floor_cells = 0;
  int holes = 0;

 private:
  void narrow_choices();

  std::vector<Terrain> terrains_;  // each terrain, other than wall, that occurs on the tray
};

// The problem that leads from the only goal state to the start. Moves are reversible, so its
// solutions are those of the other, played backward. The kinds keep their numbers, so a position or
// a pattern means the same in both.
struct ReversedProblem {
  explicit ReversedProblem(const Problem& forward);
  ReversedProblem(const ReversedProblem&) = delete;
  ReversedProblem& operator=(const ReversedProblem&) = delete;

  const Puzzle puzzle;
  const Problem problem;
};

}  // namespace sliding_block
