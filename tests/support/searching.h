// What the tests of the search have in common.
#pragma once

#include <cstdlib>
#include <string>

#include "input/read_puzzle.h"
#include "search/engine/deepening.h"
#include "search/search.h"
#include "support/check.h"
#include "support/naive_search.h"
#include "support/random_puzzle.h"

namespace sliding_block::test {

struct Workshop {
  explicit Workshop(Bytes memory = mebibytes(1024), unsigned threads = 1)
      : budget(memory), team(threads, budget) {}

  Budget budget;
  Watch watch;
  Team team;
  Resources resources{budget, watch, team};
};

inline Answer run_out(Deepening& search) {
  while (search.iterate()) continue;
  return search.answer();
}

inline Answer search_from_start(const Problem& problem, Workshop& shop) {
  const Distances distances(problem, shop.resources);
  return with_best_boards(problem, shop.resources, [&](const BoardMaker& make_board) {
    return run_out(*from_start(problem, distances, Aim::Fewest, {}, make_board, shop.resources));
  });
}

template <class Use>
auto with_best_board(const Problem& problem, const Distances* distances, const Resources& resources,
                     Use use) {
  return with_best_boards(problem, resources,
                          [&](const BoardMaker& make) { return use(*make(distances)); });
}

inline Puzzle bundled(const std::string& name) {
  return read_puzzle(std::vector{"puzzles_ascii/" + name + ".txt"}).puzzle;
}

// "0,1>1,1 0,0>0,1 ", or "none".
inline std::string text_of(const Answer& answer) {
  if (!answer) return "none";
  const auto text = [](Cell cell) {
    return std::to_string(cell.row) + ',' + std::to_string(cell.column);
  };
  std::string moves;
  for (const Move& move : *answer) moves += text(move.from) + '>' + text(move.to) + ' ';
  return moves;
}

inline Answer answer_of(const Result& result) {
  CHECK(result.verdict != Verdict::GaveUp);
  return result.verdict == Verdict::Solved ? Answer(result.moves) : std::nullopt;
}

// Calls `visit(puzzle, metric, canonical answer)` for each of the seeded puzzles that the naive
// search can finish. SEEDS=10 in the environment tries ten times as many.
template <class Visit>
void for_random_puzzles(std::uint32_t count, Pieces pieces, Visit visit) {
  const char* const more = std::getenv("SEEDS");
  count *= more != nullptr ? std::atoi(more) : 1;
  const std::size_t most_states = pieces == Pieces::Tiles ? 6000 : 1500;
  std::uint32_t solvable = 0;
  std::uint32_t unsolvable = 0;
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    const Puzzle puzzle = random_puzzle(seed, pieces);
    const Metric metric = all_metrics[seed % all_metrics.size()];
    const NaiveResult naive = naive_search(puzzle, metric, most_states);
    if (!naive.finished) continue;
    const Context context("seed " + std::to_string(seed) + ", " + std::string(name_of(metric)) +
                          '\n' + ascii_text(puzzle));
    visit(puzzle, metric, naive.moves);
    solvable += naive.moves && !naive.moves->empty() ? 1 : 0;
    unsolvable += naive.moves ? 0 : 1;
  }
  CHECK(solvable > count / 5 && unsolvable > count / 20);
}

// One for each board: a mask of one word, a mask of two, and the sparse board.
inline std::vector<Puzzle> on_every_board(const Puzzle& puzzle) {
  return {puzzle, stretched(puzzle, {7, 18}), stretched(puzzle, {20, 20})};
}

}  // namespace sliding_block::test
