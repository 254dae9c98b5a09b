// Tile puzzles: the instant verdict, the pattern databases and the search without a table.
#include <deque>
#include <map>

#include "puzzle/replay.h"
#include "search/estimates/tile_database.h"
#include "search/model/tile_solvability.h"
#include "search/strategies/no_table.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

std::optional<bool> verdict_on(std::string_view text) {
  const Puzzle puzzle = read_ascii(text).puzzle;
  const Problem problem(puzzle, Metric::Step);
  return is_solvable(problem, *TileTray::of(problem));
}

// A solved tray with its hole anywhere, then shuffled by a walk. Some tiles may lose their goal.
Puzzle shuffled_tiles(Size size, std::optional<Cell> wall, int steps, std::uint32_t seed) {
  Dice dice(seed);
  Puzzle puzzle{Grid<Terrain>(size), {Shape(Size{1, 1})}, {}, {}};
  if (wall) puzzle.tray[*wall] = Terrain::Wall;
  for_each_cell(size, [&](Cell cell) {
    if (puzzle.is_floor(cell)) puzzle.pieces.push_back({ShapeId{}, cell});
  });
  dice.shuffle(puzzle.pieces);
  puzzle.pieces.pop_back();
  for (std::size_t i = seed % 3; i < puzzle.pieces.size(); ++i) {
    puzzle.goals.push_back({ShapeId{}, puzzle.pieces[i].anchor, static_cast<PieceId>(i)});
  }
  Anchors anchors = start_of(puzzle);
  for (Move last{}; steps-- > 0; anchors = after(anchors, last)) {
    std::vector<Move> moves = naive_moves(puzzle, anchors, Metric::Step);
    if (moves.size() > 1) std::erase(moves, Move{last.to, last.from});
    last = moves[dice.between(0, static_cast<int>(moves.size()) - 1)];
  }
  for (std::size_t i = 0; i < anchors.size(); ++i) puzzle.pieces[i].anchor = anchors[i];
  return puzzle;
}

}  // namespace

TEST(the_verdict_is_the_naive_one_whatever_the_walls) {
  for_random_puzzles(1200, Pieces::Tiles,
                     [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
                       const Problem problem(puzzle, metric);
                       const std::optional<TileTray> tray = TileTray::of(problem);
                       if (tray) CHECK(is_solvable(problem, *tray) == naive.has_value());
                       CHECK_EQUAL(text_of(answer_of(solve(puzzle, {metric}))), text_of(naive));
                     });
}

TEST(even_permutations_are_refused_where_the_floor_forbids_them) {
  CHECK(verdict_on("4 1\nabc_\n\nbca_\n") == false);
  CHECK(verdict_on("3 3\nabc\nd#e\nfg_\n\nbca\nd#e\nfg_\n") == false);
  CHECK(verdict_on("3 3\nabc\ndhe\nfg_\n\nbca\ndhe\nfg_\n") == true);
  // A swap in each of two rooms.
  CHECK(verdict_on("7 2\nabc_ghi\ndef#jkl\n\nbac_hgi\ndef#jkl\n") == false);
}

TEST(the_14_15_puzzle_is_refused_without_a_search) {
  const Result result = solve(bundled("fourteen_fifteen"), {Metric::Step});
  CHECK(result.verdict == Verdict::Unsolvable);
  CHECK_EQUAL(result.statistics.states, 0U);
}

// Every position of the 8-puzzle, breadth first from the goal.
TEST(a_pattern_database_never_overestimates) {
  Workshop shop;
  const Puzzle puzzle = read_ascii("3 3\nabc\ndef\ngh_\n\nabc\ndef\ngh_\n").puzzle;
  const Problem problem(puzzle, Metric::Step);
  const TileTray tray = *TileTray::of(problem);
  const std::array<std::vector<int>, 2> groups{{{0, 1, 2, 3, 4}, {5, 6, 7}}};
  const std::array databases{
      build_pattern_database(tray, groups[0], TileTray::bit(8), shop.resources),
      build_pattern_database(tray, groups[1], TileTray::bit(8), shop.resources)};
  std::map<std::string, int> depths{{"012345678", 0}};  // the cell of each tile, then the hole's
  int exact = 0;
  for (std::deque<std::string> queue{"012345678"}; !queue.empty(); queue.pop_front()) {
    const std::string cells = queue.front();
    const int depth = depths[cells];
    int estimate = 0;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      std::size_t index = 0;
      for (std::size_t i = 0; i < groups[g].size(); ++i)
        index |= (cells[groups[g][i]] - '0') << 4 * i;
      estimate += databases[g][index];
    }
    CHECK(estimate <= depth);
    exact += estimate == depth ? 1 : 0;
    for_each_bit(tray.around(TileTray::bit(cells[8] - '0')), [&](int cell) {
      std::string next = cells;
      std::swap(next[8], next[next.find(static_cast<char>('0' + cell))]);
      if (depths.emplace(next, depth + 1).second) queue.push_back(next);
    });
  }
  CHECK_EQUAL(depths.size(), 181440U);
  CHECK(exact > 10000);
}

TEST(shallow_tile_puzzles_of_any_size_get_the_naive_solution) {
  for (const Size size : {Size{3, 3}, Size{2, 5}, Size{4, 4}, Size{5, 4}, Size{5, 5}, Size{7, 9}}) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
      const auto wall = size.height >= 4 && seed >= 3 ? std::optional(Cell{1, 1}) : std::nullopt;
      const Puzzle puzzle = shuffled_tiles(size, wall, size.area() > 16 ? 7 : 11, seed);
      const Problem problem(puzzle, Metric::Step);
      Workshop shop;
      NoTable search(problem, *TileTray::of(problem), shop.resources);
      Outcome outcome;
      while (!outcome.is_decided()) outcome = search.advance();
      CHECK_EQUAL(text_of(answer_of(outcome)), text_of(naive_search(puzzle, Metric::Step).moves));
    }
  }
}

// Deep enough for larger databases and for threads; the search with a table is the judge.
TEST(deep_tile_puzzles_get_the_solution_of_the_general_search) {
  for (const Size size : {Size{3, 4}, Size{4, 4}, Size{5, 5}}) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
      Workshop shop;
      const Puzzle puzzle = shuffled_tiles(size, {}, size.area() == 12 ? 200 : 40, seed);
      const Problem problem(puzzle, Metric::Step);
      const Answer general = shop.run_guided(problem, Distances(problem, shop.resources));
      const auto length = static_cast<MoveCount>(general->size());
      CHECK_EQUAL(text_of(answer_of(solve(puzzle, {Metric::Step, length}, {3}))), text_of(general));
      CHECK(!answer_of(solve(puzzle, {Metric::Step, length - 1})));
    }
  }
}

TEST(any_solves_large_tile_puzzles) {
  const Puzzle puzzle = shuffled_tiles({6, 6}, {}, 3000, 0);
  const Result result = solve(puzzle, {Metric::Step, {}, Aim::Any});
  CHECK_EQUAL(replay(puzzle, Metric::Step, *answer_of(result)).size(), result.moves.size());
}
