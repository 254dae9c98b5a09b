#include "search/model/arrangements.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace sliding_block {
namespace {

// Cells that the goals may leave to the other pieces. On more, the goal states are too many.
constexpr int most_open_cells = 64;

enum class Goals : std::uint8_t { Ignored, Filled };

// Covers the open cells with the loose pieces and the holes. Where the goals are to be filled, the
// loose pieces are those that no goal needs, and the open cells are those that no fixed goal
// covers.
//
// This is an exact cover problem, solved by backtracking. The first cell that is still open must be
// either a hole or the anchor of a loose piece, since an anchor is its piece's first cell. Trying
// each of these choices in turn lists every position exactly once.
//
// Before that, each piece that has a choice of goals is put on each of them that is still open.
class ExactCover {
 public:
  ExactCover(const Problem& problem, Goals goals, std::size_t most_placements,
             const VisitArrangement& visit)
      : floor_(problem.floor),
        holes_(problem.holes),
        placements_left_(most_placements),
        visit_(visit),
        position_(goals == Goals::Filled ? problem.fixed_goals()
                                         : Arrangement(problem.kinds.size())),
        is_open_(floor_.spots()) {
    const Grid<bool> taken = problem.taken_by_goals();
    for_each_cell(taken.size(), [&](Cell cell) {
      if (goals == Goals::Filled ? taken[cell] : !problem.puzzle.is_floor(cell)) return;
      cells_.push_back(cell);
      is_open_[floor_.spot_of(cell)] = 1;
    });
    for (const Kind& kind : problem.kinds) {
      const std::size_t left = kind.pieces() - position_[index_of(kind.id)].size();
      if (left == 0) continue;
      const bool chooses = goals == Goals::Filled && kind.has_choice;
      Loose& loose = (chooses ? choosing_ : loose_).emplace_back(Loose{&kind, left});
      for (const Offset offset : kind.shape().cells())
        loose.cells.push_back(floor_.step_of(offset));
      for (const Cell anchor : cells_) loose.may_stand.push_back(kind.rule.may_stand(anchor));
      if (!chooses) loose_pieces_ += left;
    }
  }

  // Places the pieces that have a choice, from `next` on, and then the loose pieces. Returns false
  // if it stopped early because it had placed too many pieces.
  bool search(std::size_t next = 0) {
    if (next == choosing_.size()) return cover(0, loose_pieces_, holes_);
    Loose& piece = choosing_[next];
    return std::all_of(piece.kind->goals.begin(), piece.kind->goals.end(), [&](Cell place) {
      return !fits(piece, place) || with_piece_at(piece, place, [&] { return search(next + 1); });
    });
  }

 private:
  // The pieces of one kind that are not yet placed.
  struct Loose {
    const Kind* kind;
    std::size_t left;
    std::vector<Spot> cells{};              // from the anchor
    std::vector<std::uint8_t> may_stand{};  // by open cell
  };

  bool cover(std::size_t first, std::size_t pieces, int holes) {
    if (pieces == 0) visit_(position_);
    // Each pass tries every kind at the first open cell, and then leaves that cell as a hole.
    for (; pieces > 0 && holes >= 0; ++first, --holes) {
      while (is_open_[floor_.spot_of(cells_[first])] == 0) ++first;
      const auto cover_the_rest = [&] { return cover(first + 1, pieces - 1, holes); };
      for (Loose& loose : loose_) {
        if (loose.left > 0 && loose.may_stand[first] != 0 && fits(loose, cells_[first]) &&
            !with_piece_at(loose, cells_[first], cover_the_rest))
          return false;
      }
    }
    return true;
  }

  bool fits(const Loose& loose, Cell anchor) const {
    const Spot spot = floor_.spot_of(anchor);
    for (const Spot cell : loose.cells) {
      if (is_open_[spot + cell] == 0) return false;
    }
    return true;
  }

  template <class GoOn>
  bool with_piece_at(Loose& loose, Cell anchor, GoOn go_on) {
    if (placements_left_-- == 0) return false;
    std::vector<Cell>& anchors = position_[index_of(loose.kind->id)];
    std::uint8_t* const open = &is_open_[floor_.spot_of(anchor)];
    for (const Spot cell : loose.cells) open[cell] = 0;
    anchors.push_back(anchor);
    --loose.left;
    const bool is_complete = go_on();
    ++loose.left;
    anchors.pop_back();
    for (const Spot cell : loose.cells) open[cell] = 1;
    return is_complete;
  }

  Floor floor_;
  int holes_;
  std::size_t placements_left_;
  const VisitArrangement& visit_;
  Arrangement position_;
  std::vector<std::uint8_t> is_open_;  // by spot
  std::vector<Cell> cells_;            // those that are open at first
  std::vector<Loose> choosing_;
  std::vector<Loose> loose_;
  std::size_t loose_pieces_ = 0;
};

}  // namespace

void for_each_arrangement(const Problem& problem, const VisitArrangement& visit) {
  ExactCover(problem, Goals::Ignored, SIZE_MAX, visit).search();
}

bool for_each_goal_state(const Problem& problem, std::size_t most_placements,
                         const VisitArrangement& visit) {
  int open_cells = problem.floor_cells;
  for (const Kind& kind : problem.kinds) {
    if (!kind.has_choice) open_cells -= kind.shape().area() * static_cast<int>(kind.goals.size());
  }
  if (open_cells == problem.holes) {
    visit(problem.fixed_goals());
    return true;
  }
  return open_cells <= most_open_cells &&
         ExactCover(problem, Goals::Filled, most_placements, visit).search();
}

}  // namespace sliding_block
