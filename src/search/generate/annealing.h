// One attempt to find a draft (see piece_supply.h) that needs at least a given number of moves.
//
// The method is simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983) over sets of pieces. It
// replaces a few pieces at a time, and rates each draft by the hardest start that the draft can
// reach. Where those positions are too many to visit, a draft with few goals is rated by solving
// its own start, and for one with many goals random walks look for a hard start.
//
// Each choice rests on the seed and on exact counts, never on time or memory.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "search/census/random_pick.h"
#include "search/generate/piece_supply.h"
#include "system/bits.h"

namespace sliding_block {

// A hash of what no move changes: the pieces, their ranges, and the number of positions within
// reach. Puzzles with different signatures cannot reach each other.
enum class Signature : Word {};

// The number of positions must be given if, and only if, it is at most `most_positions` of
// Tuning::Generation.
Signature signature_of(const Problem& problem, std::optional<PositionCount> positions);

struct BriefSearch {
  Outcome outcome;
  Effort spent = 0;
};

// A search for the fewest moves that ends undecided once it has spent the effort. On one thread,
// whether it decides depends on the problem alone.
BriefSearch search_briefly(const Problem& problem, std::optional<MoveCount> maximum, Effort effort,
                           const Resources& resources);

// The hardest start that an attempt has found. Without a puzzle, it has only its number of moves.
struct Attempt {
  RatedStart hardest{};
  Signature signature{};
  bool has_few_positions = false;  // whether all that it can reach were visited
};

// One of many seeds that derive from this one.
inline Seed seed_for(Seed seed, Word number) {
  return Seed{mixed(static_cast<Word>(seed)) + number};
}

struct AttemptRequest {
  MoveCount moves;
  Seed seed;
  std::size_t number;  // of earlier attempts at this puzzle
};

Attempt anneal(const Problem& model, const PieceSupply& supply, const AttemptRequest& request,
               const Resources& resources);

// Each of the job's threads takes the step again and again, with resources that have that thread
// alone. Once a step returns false or throws, the others are broken off, and only that exception is
// passed on.
void repeat_on_all_threads(const Resources& job, const std::function<bool(const Resources&)>& step);

}  // namespace sliding_block
