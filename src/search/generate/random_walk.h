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

#include <algorithm>
#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include "search/census/census.h"
#include "search/census/random_pick.h"
#include "search/control/job.h"
#include "search/heuristics/database_cache.h"

namespace sliding_block {

// What one position costs, in pieces. Every position also has a fixed cost, so a puzzle of few
// pieces counts as having more. The start that a seed picks depends on this.
inline std::size_t cost_of_position(const Puzzle& puzzle) {
  return std::max<std::size_t>(16, puzzle.pieces.size());
}

class RandomWalk {
 public:
  struct Request {
    MoveCount wanted;
    Seed seed;
    std::size_t longest;  // the steps of a walk times the cost of a position
  };

  RandomWalk(const Problem& problem, const Request& request, ProgressLog& log,
             const Resources& resources)
      : problem_(problem),
        wanted_(request.wanted),
        longest_(request.longest / cost_of_position(problem.puzzle)),
        log_(log),
        resources_(resources),
        random_(static_cast<std::uint64_t>(request.seed)) {}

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

  const Problem& problem_;
  MoveCount wanted_;
  std::size_t longest_;  // in steps
  ProgressLog& log_;
  Resources resources_;
  std::mt19937_64 random_;  // the C++ standard fixes its output
  DatabaseCache cache_;
  Puzzle solved_;
  MoveCount hardest_ = 0;
};

}  // namespace sliding_block
