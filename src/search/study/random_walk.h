// Finds a start that needs exactly a given number of moves, for puzzles that have too many
// positions to visit them all.
//
// The method is hill climbing with random walks. It walks from a solved position, solves the walk's
// end optimally, and continues from that end unless it is easier than the walk's beginning. Once a
// position needs at least the wanted moves, the method follows that position's shortest solution.
// Each move of a shortest solution lowers the distance to the goal by exactly one, so some position
// along it needs exactly the wanted number.
//
// The walks depend only on the seed, and are judged by the moves that their ends need and never by
// time. So a seed gives the same start on every machine.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include "search/control/resources.h"
#include "search/heuristics/pattern_selection.h"
#include "search/model/problem.h"
#include "search/study/study.h"
#include "sliding_block.h"

namespace sliding_block {

class RandomWalk {
 public:
  RandomWalk(const Problem& problem, MoveCount wanted, Seed seed, ProgressLog& log,
             const Resources& resources)
      : problem_(problem),
        wanted_(wanted),
        log_(log),
        resources_(resources),
        random_(static_cast<std::uint64_t>(seed)) {}

  // Looks for a solved position that the start can reach.
  Outcome find_solved_position();

  // May be called once a solved position has been found. Returns nothing if even the longest walks
  // reach no harder position, which does not prove that there is none. A walk whose end needs more
  // than `maximum` moves is not solved, and the next is shorter. With a maximum, the start must be
  // solved.
  std::optional<RatedStart> find_start(std::optional<MoveCount> maximum = {});

  // The most moves that the end of any walk has needed.
  MoveCount hardest() const { return hardest_; }

 private:
  std::optional<RatedStart> find_start_from(Puzzle puzzle, std::optional<MoveCount> maximum);
  std::vector<Move> walk(const Puzzle& puzzle, std::size_t steps, bool is_biased);
  Outcome solve(const Puzzle& puzzle, const Question& question, const Tuning& tuning);

  const Problem& problem_;
  MoveCount wanted_;
  ProgressLog& log_;
  Resources resources_;
  std::mt19937_64 random_;  // the C++ standard fixes its output
  DatabaseCache cache_;
  Puzzle solved_;
  MoveCount hardest_ = 0;
};

}  // namespace sliding_block
