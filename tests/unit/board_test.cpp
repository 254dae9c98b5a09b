// The move generators, their estimates and their symmetries, against the naive rules.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "search/analysis/symmetry.h"
#include "search/boards/best_board.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// The number of move sequences of this length.
std::uint64_t perft(StoringBoard& board, Key position, int depth, Budget& budget) {
  if (depth == 0) return 1;
  Children children(board.key_width(), budget);
  board.expand_unfolded(position, children);
  Keys& keys = children.with_excess(1);
  keys.erase_notes();
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) count += perft(board, keys[i], depth - 1, budget);
  return count;
}

std::uint64_t perft(const Puzzle& puzzle, Metric metric, int depth) {
  Workshop shop;
  const Problem problem(puzzle, metric);
  return with_best_board(problem, nullptr, shop.resources, [&](StoringBoard& board) {
    Keys start(board.key_width(), shop.budget);
    board.append_key(problem.start(), start);
    return perft(board, start[0], depth, shop.budget);
  });
}

std::uint64_t naive_perft(const Puzzle& puzzle, const Anchors& anchors, Metric metric, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for (const Move& move : naive_moves(puzzle, anchors, metric)) {
    count += naive_perft(puzzle, after(anchors, move), metric, depth - 1);
  }
  return count;
}

Puzzle starting_at(Puzzle puzzle, const Anchors& anchors) {
  for (std::size_t i = 0; i < anchors.size(); ++i) puzzle.pieces[i].anchor = anchors[i];
  return puzzle;
}

MoveCount estimate_at(const Puzzle& puzzle, const Anchors& anchors, Metric metric) {
  Workshop shop;
  const Puzzle moved = starting_at(puzzle, anchors);
  const Problem problem(moved, metric);
  const MoveCount estimate = Distances(problem, shop.resources).estimate_of_start();
  CHECK_EQUAL(estimate == 0, problem.starts_solved());
  return estimate;
}

// Walks all positions within reach, up to a number, and checks each move and the excess given to
// it. With an estimate that is zero just at the goal, an excess of 0 to 2 makes it consistent.
void check_moves_and_estimates(const Puzzle& puzzle, Metric metric, StoringBoard& board,
                               const Problem& problem, Budget& budget) {
  Keys keys(board.key_width(), budget);
  board.append_key(problem.start(), keys);
  std::vector<Anchors> positions{start_of(puzzle)};
  std::set<std::vector<Word>> seen{{keys[0].begin(), keys[0].end()}};
  Children children(board.key_width(), budget);
  for (std::size_t next = 0; next < std::min<std::size_t>(positions.size(), 100); ++next) {
    const Anchors anchors = positions[next];
    const MoveCount estimate = estimate_at(puzzle, anchors, metric);
    board.expand_unfolded(keys[next], children);
    std::vector<Move> moves;
    for (int excess = 0; excess <= Children::most_excess; ++excess) {
      Keys& list = children.with_excess(excess);
      list.erase_notes();
      for (std::size_t i = 0; i < list.size(); ++i) {
        moves.push_back(board.move_between(keys[next], list[i]));
        CHECK_EQUAL(1 + estimate_at(puzzle, after(anchors, moves.back()), metric) - estimate,
                    excess);
        if (!seen.emplace(list[i].begin(), list[i].end()).second) continue;
        keys.push_back(list[i]);
        positions.push_back(after(anchors, moves.back()));
      }
    }
    std::sort(moves.begin(), moves.end());
    CHECK_EQUAL(text_of(moves), text_of(naive_moves(puzzle, anchors, metric)));
  }
}

std::size_t symmetries_of(std::string_view text) {
  const Puzzle puzzle = read_ascii(text).puzzle;
  return Symmetry::all_of(Problem(puzzle, Metric::Step)).size();
}

}  // namespace

TEST(red_donkey_has_the_naive_move_counts_on_every_board) {
  const Puzzle puzzle = bundled("red_donkey");
  CHECK_EQUAL(perft(puzzle, Metric::Step, 1), 4U);
  CHECK_EQUAL(perft(puzzle, Metric::Slide, 1), 6U);
  CHECK_EQUAL(perft(puzzle, Metric::Path, 1), 8U);
  for (const Metric metric : all_metrics) {
    const std::uint64_t expected = naive_perft(puzzle, start_of(puzzle), metric, 6);
    for (const Puzzle& version : on_every_board(puzzle))
      CHECK_EQUAL(perft(version, metric, 6), expected);
  }
}

TEST(no_move_wraps_round_a_tray_that_fills_its_mask) {
  for (const Size size :
       {Size{8, 8}, Size{1, 64}, Size{64, 1}, Size{1, 63}, Size{2, 32}, Size{8, 16}, Size{2, 64},
        Size{1, 128}, Size{128, 1}, Size{1, 127}, Size{5, 13}}) {
    const Context context(std::to_string(size.height) + 'x' + std::to_string(size.width));
    const Cell last{size.height - 1, size.width - 1};
    const Puzzle puzzle{
        Grid<bool>(size), {Shape(Size{1, 1})}, {{ShapeId{}, {0, 0}}, {ShapeId{}, last}}, {}};
    for (const Metric metric : all_metrics) {
      CHECK_EQUAL(perft(puzzle, metric, 2), naive_perft(puzzle, start_of(puzzle), metric, 2));
    }
  }
}

TEST(every_move_is_legal_and_the_estimate_is_consistent) {
  for_random_puzzles(
      200, Pieces::AnyShapes, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        for (const Puzzle& version : on_every_board(puzzle)) {
          Workshop shop;
          const Problem problem(version, metric);
          const Distances distances(problem, shop.resources);
          if (problem.starts_solved() || distances.stranded_goal()) continue;
          if (naive) CHECK(std::cmp_less_equal(distances.estimate_of_start(), naive->size()));
          with_best_board(problem, &distances, shop.resources, [&](StoringBoard& board) {
            check_moves_and_estimates(version, metric, board, problem, shop.budget);
          });
        }
      });
}

TEST(a_symmetry_must_keep_the_walls_the_pieces_and_the_goal) {
  CHECK_EQUAL(symmetries_of("3 3\nab_\n___\n___\n\n___\n_a_\n___\n"), 8U);
  CHECK_EQUAL(symmetries_of("3 3\nabb\n___\n___\n\n___\n_a_\n___\n"), 4U);
  CHECK_EQUAL(symmetries_of("3 3\nab_\n___\n___\n\n___\n___\n__a\n"), 2U);
  CHECK_EQUAL(symmetries_of("3 3\nab#\n___\n___\n\n___\n___\n__a\n"), 1U);
  // Two pieces may trade places in the mirror, with their shapes or with their goals.
  CHECK_EQUAL(symmetries_of("5 3\nb_a_c\nbb_cc\n_____\n\n_____\n_____\n__a__\n"), 2U);
  CHECK_EQUAL(symmetries_of("5 3\nb_acc\nbb__c\n_____\n\n_____\n_____\n__a__\n"), 1U);
  CHECK_EQUAL(symmetries_of("3 2\nab_\n___\n\n___\nb_a\n"), 2U);
}

TEST(folding_halves_red_donkey) {
  Puzzle puzzle = bundled("red_donkey");
  const std::uint64_t folded = solve(puzzle, {Metric::Path}).statistics.states;
  const std::uint64_t unfolded = solve(stretched(puzzle, {7, 6}), {Metric::Path}).statistics.states;
  CHECK(folded * 100 < unfolded * 51);
}
