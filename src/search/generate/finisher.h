// Turns the drafts that annealing has found into the puzzles of a set. It moves the start to where
// just the wanted moves are left, takes off the pieces that make no difference, and turns down any
// puzzle that an earlier one might reach.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "search/generate/annealing.h"

namespace sliding_block {

class Finisher {
 public:
  Finisher(const PieceSupply& supply, Metric metric, const Resources& resources)
      : supply_(supply), metric_(metric), resources_(resources) {}

  // The draft must need at least so many moves. Returns nothing if the puzzle would be too much
  // like an earlier one, or is too hard to check.
  std::optional<NewPuzzle> finish(const RatedStart& draft, MoveCount moves);

 private:
  Outcome solve_briefly(const Puzzle& puzzle, MoveCount maximum) const;
  bool take_off_idle_pieces(NewPuzzle& made) const;
  bool is_different(const Puzzle& puzzle);

  const PieceSupply& supply_;
  Metric metric_;
  Resources resources_;
  std::map<Signature, std::set<Word>> goals_by_signature_;  // hashes, of the puzzles so far
  std::size_t repeats_ = 0;  // of those signatures, one after another
};

}  // namespace sliding_block
