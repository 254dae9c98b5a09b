// Simplifying a puzzle keeps its canonical solution, and takes off whatever disguises it.
#include "search/model/simplify.h"

#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// What is left of the tray, with an 'o' for each piece's anchor, and then the number of goals.
std::string simplified(std::string_view text) {
  const Puzzle puzzle = read_one_file(text).puzzle;
  const Simplified result = simplify(puzzle, shipped_tuning.choice);
  if (result.hopeless_goal) return "hopeless";
  if (!result.puzzle) return "unchanged";
  Grid<char> cells(puzzle.size());
  for_each_cell(puzzle.size(),
                [&](Cell cell) { cells[cell] = result.puzzle->is_floor(cell) ? '_' : '#'; });
  for (const Piece& piece : result.puzzle->pieces) cells[piece.anchor] = 'o';
  std::string rows;
  for_each_cell(puzzle.size(), [&](Cell cell) {
    rows += cells[cell];
    if (cell.column + 1 == puzzle.size().width) rows += ' ';
  });
  return rows + std::to_string(result.puzzle->goals.size());
}

}  // namespace

TEST(what_cannot_matter_becomes_wall) {
  CHECK_EQUAL(simplified("3 1\nab_\n\n_a_\n"), "unchanged");
  CHECK_EQUAL(simplified("4 1\na_#_\n\n_a#_\n"), "o_## 1");
  CHECK_EQUAL(simplified("5 1\na_#b_\n\n_a#b_\n"), "o_### 1");
  CHECK_EQUAL(simplified("5 1\na_#b_\n\n_a#_b\n"), "unchanged");
  CHECK_EQUAL(simplified("3 2\naa_\naa#\n\naa_\naa#\n"), "### ### 0");
  // The bar would need two holes.
  CHECK_EQUAL(simplified("3 2\nbac\nbd_\n\nb__\nb_a\n"), "#oo #o_ 1");
  CHECK_EQUAL(simplified("3 2\nbac\nbd_\n\n_b_\n_b_\n"), "hopeless");
  CHECK_EQUAL(simplified("3 2\nbac\nbd_\n\na__\n___\n"), "hopeless");
}

TEST(simplifying_keeps_the_canonical_solution) {
  int simpler = 0;
  int refuted = 0;
  for (const Pieces pieces :
       {Pieces::AnyShapes, Pieces::Blocks, Pieces::Tiles, Pieces::Symmetric}) {
    for_random_puzzles(600, pieces, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
      Workshop shop;
      shop.simplifies = true;
      CHECK_EQUAL(text_of(shop.solve(puzzle, {metric})), text_of(naive));
      simpler += shop.saw(Event::Simplified) && naive && !naive->empty() ? 1 : 0;
      refuted += shop.saw(Event::RefutedBySimplifying) ? 1 : 0;
    });
  }
  std::printf("%d solvable puzzles were simplified, and %d refuted\n", simpler, refuted);
  CHECK(simpler > 50 && refuted > 50);
}

TEST(dead_floor_leaves_the_search_as_it_was) {
  for (const char* const name : {"red_donkey", "eight_puzzle", "warehouse"}) {
    const Context context(name);
    const Puzzle puzzle = bundled(name);
    const Result plain = solve(puzzle, {}, {.threads = 1});
    const Result disguised = solve(stretched(puzzle, {20, 20}), {}, {.threads = 1});
    CHECK_EQUAL(text_of(disguised.moves), text_of(plain.moves));
    CHECK_EQUAL(disguised.statistics.states, plain.statistics.states);
  }
}

TEST(two_swapped_tiles_are_refuted_beside_a_dead_cell_too) {
  const Puzzle puzzle =
      read_one_file("6 4\nabcd#_\nefgh##\nijkl##\nmon_##\n\nabcd#_\nefgh##\nijkl##\nmno_##\n")
          .puzzle;
  const Result result = solve(puzzle, {}, {.memory = mebibytes(16)});
  CHECK(result.verdict == Verdict::Unsolvable);
  CHECK_EQUAL(result.statistics.states, 0U);
}
