// The heuristic of the regression: could the start reach a partial state in so many moves, if the
// order of the moves did not matter? Each piece that must move takes one of its ways (see ways.h).
// Its blockers must then move too, and no two pieces may end on one cell.
//
//     X X a .      X will take one step to the right, so a and b must leave those cells. One step
//     X X b c      does for a. Each one-step way of b has a blocker, c or d, which then needs a way
//     . . d .      too. So the start needs at least three moves before that step.
//
// The moves of a real solution give such a choice of ways, so the test never rejects a state that a
// solution passes through. It is a small constraint satisfaction problem, solved by backtracking.
// The piece with the fewest ways left chooses first.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/regression/routes.h"

namespace sliding_block {

// A move that is taken back, as far as the test needs to know it.
struct Undoing {
  int piece;
  Anchor from;        // where the piece was before the move
  CellSet used;       // the used cells, with those that the move sweeps
  PieceSet blockers;  // the pieces that start on those that it sweeps
  RouteId route;      // which the leader had gone before the move
};

// Each thread needs its own.
class Relaxation {
 public:
  // A way that is open to a piece in the state at hand.
  struct Option {
    CellSet end_cells;  // none if the piece is placed, since the used cells include them
    Way way;
  };

  Relaxation(const Stands& stands, const Routes& routes, const Resources& resources)
      : stands_(stands), routes_(routes), resources_(resources) {}

  // Takes up a state, which the start is to reach in at most so many moves. Returns false if it is
  // plain that it cannot. The other functions are then not to be called.
  bool consider(const PartialState& state, MoveCount moves);

  // Whether the start is one of the state's positions.
  bool is_start() const { return least_moves_ == 0; }

  // The test, for that state, and for the one before the move with one move less.
  bool is_feasible();
  bool is_feasible_before(const Undoing& move);

  // Quick parts of the latter.
  bool may_move(int piece) const { return piece == routes_.leader() || !options_[piece].empty(); }
  bool may_sweep(int piece, PieceSet blockers) const {
    return count_pieces(blockers & ~movers_) < spare_ + need_[piece];
  }
  const std::vector<Option>& options_of(int piece) const { return options_[piece]; }

  // Counts work on the state at hand. Throws LimitReached if that is out of all proportion, as it
  // can be on a roomy tray, since the search cannot pause within a state.
  void add_work(EntryCount entries) {
    constexpr EntryCount between_reports = 1 << 16;
    if ((work_ += entries) >= between_reports) report_work();
  }

  // Adds that work to the counters, and looks at the clock.
  void report_work();

 private:
  MoveCount need_of(int piece, Anchor anchor) const;
  void list_options(int piece, Anchor anchor, PieceSet movers, MoveCount most,
                    std::vector<Option>& options);
  bool choose_ways(PieceSet undecided, PieceSet movers, const CellSet& taken, MoveCount spare);

  const Stands& stands_;
  const Routes& routes_;
  Resources resources_;
  PartialState state_;
  std::array<MoveCount, most_pieces_to_regress> need_{};  // by piece: its shortest way, or 0
  PieceSet movers_ = 0;                                   // those that need any, and the leader
  PieceSet leader_ = 0;
  MoveCount least_moves_ = 0;  // the sum of the needs
  MoveCount spare_ = 0;        // the moves that are allowed beyond that
  std::array<std::vector<Option>, most_pieces_to_regress> options_;  // by piece
  std::vector<Option> options_before_;
  EntryCount work_ = 0;           // that is yet to be reported
  EntryCount work_on_state_ = 0;  // that has been
};

}  // namespace sliding_block
