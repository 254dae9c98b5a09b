#include "puzzle/playing.h"

#include "core/position.h"
#include "core/print.h"

namespace sliding_block {

Puzzle started_after(const Puzzle& puzzle, std::span<const Move> moves) {
  Position position(puzzle);
  for (const Move& move : moves) position.play(move);
  return position.as_start();
}

// The library's functions for playing, which sliding_block.h describes.

std::vector<PlacedPiece> pieces_of(const Puzzle& puzzle) {
  std::vector<PlacedPiece> pieces;
  for (std::string& name : piece_names(puzzle)) {
    const Piece& piece = puzzle.pieces[pieces.size()];
    pieces.push_back({std::move(name), {}});
    for (const Offset offset : puzzle.shape(piece.shape).cells())
      pieces.back().cells.push_back(piece.anchor + offset);
  }
  return pieces;
}

std::vector<Move> legal_moves(const Puzzle& puzzle, Metric metric) {
  return Position(puzzle).moves(puzzle.resolved(metric));
}

SharedPuzzle play(const Puzzle& puzzle, std::span<const Move> moves, Metric metric) {
  Position position(puzzle);
  for (std::size_t i = 0; i < moves.size(); ++i)
    position.check_and_play(moves[i], puzzle.resolved(metric), i);
  Puzzle after = position.as_start();
  // Blocks would otherwise be named anew, by where they now lie.
  after.names = piece_names(puzzle);
  return std::make_shared<Puzzle>(std::move(after));
}

bool is_solved(const Puzzle& puzzle) { return Position(puzzle).is_solved(); }

}  // namespace sliding_block
