#include "search/any/windows.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "core/position.h"

namespace sliding_block {
namespace {

struct WindowPuzzle {
  Puzzle puzzle;
  Offset to_tray;  // from its cells to those of the whole tray
};

// The tray is cut down to the rectangle in which the moves begin and end. Each kind gets a colour
// of its own, so that the same pieces are interchangeable as in the whole puzzle.
WindowPuzzle puzzle_of(std::span<const Move> window, const Position& before, const Kinds& kinds) {
  const Puzzle& whole = before.puzzle();
  std::map<Cell, PieceId> moved;  // by the anchor that each has come to
  std::vector<Cell> corners;
  for (const Move& move : window) {
    const auto earlier = moved.extract(move.from);
    const PieceId piece = earlier ? earlier.mapped() : *before.piece_anchored_at(move.from);
    moved[move.to] = piece;
    const auto [corner, size] = whole.shape_of(piece).bounds();
    const Offset diagonal{size.height - 1, size.width - 1};
    for (const Cell anchor : {move.from, move.to})
      corners.insert(corners.end(), {anchor + corner, anchor + corner + diagonal});
  }
  const Floor area = Floor::round(corners);
  const Offset to_tray = area.corner - Cell{};
  Puzzle part{Grid<Terrain>(area.size), whole.shapes, {}, {}};
  for_each_cell(area.size, [&](Cell cell) {
    part.tray[cell] = before.piece_on(cell + to_tray) ? Terrain::Wall : whole.tray[cell + to_tray];
  });
  for (const auto& [end, id] : moved) {
    const Piece& piece = whole.piece(id);
    const auto colour = static_cast<ColourId>(index_of(kinds.of(id)) + 1);
    part.pieces.push_back({piece.shape, before.anchor_of(id) - to_tray, piece.mobility, colour});
    part.goals.push_back({piece.shape, end - to_tray, {}, piece.mobility, colour});
    whole.shape_of(id).for_each_cell_at(part.pieces.back().anchor, [&](Cell cell) {
      part.tray[cell] = whole.tray[cell + to_tray];
    });
  }
  return {std::move(part), to_tray};
}

}  // namespace

Windows::Windows(Incumbent& incumbent, Solver solver, const Resources& resources)
    : incumbent_(incumbent),
      problem_(incumbent.problem()),
      solver_(std::move(solver)),
      resources_(resources),
      length_(resources.tuning.any.first_window),
      effort_for_each_(resources.tuning.any.first_effort_per_window) {}

Turn Windows::take_turn(Effort effort) {
  std::vector<Move> solution = incumbent_.moves();
  const Effort enough = resources_.counters.effort() + effort;
  while (resources_.counters.effort() < enough && solution.size() > 1) {
    if (first_ + 1 >= solution.size()) begin_next_pass(solution.size());
    go_on_with_pass(solution, enough);
  }
  incumbent_.offer(std::move(solution), Event::ShortenedWindow);
  return Status::InProgress;
}

void Windows::go_on_with_pass(std::vector<Move>& solution, Effort enough) {
  const Kinds kinds(problem_.puzzle);
  Position position(problem_.puzzle);
  resources_.counters.other_work += problem_.floor.spots();
  for (std::size_t played = 0;
       first_ + 1 < solution.size() && resources_.counters.effort() < enough;) {
    resources_.clock.check();
    for (; played < first_; ++played) position.play(solution[played]);
    const auto begin = solution.begin() + static_cast<std::ptrdiff_t>(first_);
    const std::span<const Move> window(&*begin, std::min(length_, solution.size() - first_));
    const auto [puzzle, to_tray] = puzzle_of(window, position, kinds);
    Outcome shorter = solve(puzzle, static_cast<MoveCount>(window.size()) - 1);
    decided_minus_undecided_ += shorter.is_decided() ? 1 : -1;
    first_ += (length_ + 1) / 2;
    if (shorter.verdict != Verdict::Solved) continue;
    for (Move& move : shorter.moves) move = {move.from + to_tray, move.to + to_tray};
    solution.insert(solution.erase(begin, begin + std::ssize(window)), shorter.moves.begin(),
                    shorter.moves.end());
  }
}

// Preparing a search takes some effort too.
Outcome Windows::solve(const Puzzle& window, MoveCount most) {
  constexpr Effort for_each_window = 96;
  constexpr EntryCount for_each_kind_and_cell = 8;
  const Problem problem(window, problem_.metric);
  resources_.counters.other_work +=
      for_each_window * entries_per_effort +
      for_each_kind_and_cell * problem.kinds.size() * problem.floor.spots();
  return solver_(problem, most, effort_for_each_);
}

// The effort for a window grows so fast that all earlier passes together cost less than the next.
void Windows::begin_next_pass(std::size_t moves) {
  constexpr Effort growth = 4;
  constexpr Effort most_effort = 1 << 24;
  first_ = 0;
  if (std::exchange(decided_minus_undecided_, 0) >= 0 && length_ < moves) {
    length_ += length_ / 2;
  } else {
    effort_for_each_ = std::min(effort_for_each_ * growth, most_effort);
  }
}

}  // namespace sliding_block
