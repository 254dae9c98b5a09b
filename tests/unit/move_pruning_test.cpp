// Tests that move pruning loses no position and changes no depth, whichever of its parents gives a
// position its last move.
#include <algorithm>
#include <numeric>
#include <set>

#include "search/movegen/keys.h"
#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

enum class LastMoves : std::uint8_t { Kept, Forgotten };

struct Layers {
  std::vector<PositionCount> sizes;
  std::size_t commuting = 0;  // sampled positions in which two or more pieces had a move pruned
};

// The number of pieces that have at least one move pruned in this position.
std::size_t pieces_pruned(MoveGenerator& generator, Key position, MemoryBudget& budget) {
  Keys without_last_move(position.size(), budget);
  without_last_move.push_back(position);
  without_last_move.forget_last_moves();
  MoveList all(budget);
  MoveList left(budget);
  generator.list_moves(without_last_move, Pruning::On, all);
  generator.list_moves(KeySpan(position), Pruning::On, left);
  std::set<Spot> pieces;
  for (const BatchMove& move : all) {
    const auto is_same = [&](const BatchMove& m) { return m.from == move.from && m.to == move.to; };
    if (std::none_of(left.begin(), left.end(), is_same)) pieces.insert(move.from);
  }
  return pieces.size();
}

// A breadth-first search that shuffles the children of each layer, so that a position keeps the
// last move from a random one of its parents.
Layers search_layers(const Puzzle& puzzle, Metric metric, KeyForm form, LastMoves last_moves,
                     Random random) {
  Workshop shop;
  const Problem problem(puzzle, metric);
  const ZeroHeuristic none;
  GeneratorFactory factory(problem, shop.resources, puzzle.pieces.size());
  Engine engine(problem, none, factory, shop.resources, form);
  MoveGenerator& generator = engine.generator();
  MoveList moves(shop.budget);
  Keys layer = engine.start();
  KeySet seen(engine.key_width(), shop.budget);
  seen.insert(layer[0]);
  Layers layers;
  while (!layer.empty()) {
    layers.sizes.push_back(layer.size());
    if (last_moves == LastMoves::Forgotten) layer.forget_last_moves();
    layers.commuting += pieces_pruned(generator, layer[0], shop.budget) > 1 ? 1 : 0;
    Keys children(engine.key_width(), shop.budget);
    for (KeySpan rest = layer; !rest.empty();) {
      rest = rest.after(generator.list_moves(rest, Pruning::On, moves).size());
      generator.make_children(moves, KeyForm::Canonical, children);
    }
    std::vector<std::size_t> order(children.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    layer.clear();
    for (const std::size_t i : order) {
      if (seen.insert(children[i])) layer.push_back(children[i]);
    }
  }
  return layers;
}

}  // namespace

TEST(every_generator_finds_each_position_at_its_naive_depth) {
  for (const Metric metric : piece_metrics) {
    std::array<std::size_t, 4> commuting{};  // by generator
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
      const Puzzle puzzle =
          random_puzzle(seed, seed % 2 == 0 ? Pieces::WithRules : Pieces::AnyShapes);
      const std::optional<Census> naive = naive_census(puzzle, metric, 1000);
      if (!naive) continue;
      const Context context(std::string(name_of(metric)) + '\n' + ascii_text(puzzle));
      std::vector<Puzzle> versions = for_every_generator(puzzle);
      // A sparse key records an anchor modulo 42, so here all anchors of a column get the same
      // code.
      versions.push_back(stretched(puzzle, {42, 42}));
      for (std::size_t i = 0; i < versions.size(); ++i) {
        const Layers layers =
            search_layers(versions[i], metric, KeyForm::Literal, LastMoves::Kept, Random(seed));
        CHECK(layers.sizes == naive->by_distance);
        commuting[i] += layers.commuting;
      }
    }
    CHECK(*std::min_element(commuting.begin(), commuting.end()) > 30);
  }
}

TEST(pruning_loses_no_position_with_canonical_keys) {
  std::size_t commuting = 0;
  for (std::uint32_t seed = 0; seed < 900; ++seed) {
    const Puzzle puzzle = random_puzzle(seed, Pieces::Symmetric);
    const Metric metric = piece_metrics[seed % piece_metrics.size()];
    if (!naive_census(puzzle, metric, 1000)) continue;
    const Context context(std::string(name_of(metric)) + '\n' + ascii_text(puzzle));
    for (const Puzzle& version : {puzzle, centred(puzzle, 3)}) {
      const Layers layers =
          search_layers(version, metric, KeyForm::Canonical, LastMoves::Kept, Random(seed));
      CHECK(layers.sizes ==
            search_layers(version, metric, KeyForm::Canonical, LastMoves::Forgotten, Random(0))
                .sizes);
      if (Symmetry::all_of(Problem(version, metric)).size() > 1) commuting += layers.commuting;
    }
  }
  CHECK(commuting > 100);
}

TEST(pruning_loses_no_position_on_a_large_crowded_tray) {
  for (const Metric metric : piece_metrics) {
    const Puzzle puzzle = stretched(bundled("red_donkey"), {20, 20});
    const Layers layers =
        search_layers(puzzle, metric, KeyForm::Literal, LastMoves::Kept, Random(1));
    CHECK(layers.sizes == naive_census(puzzle, metric, 30'000).value().by_distance);
    CHECK(layers.commuting > 0);
  }
}

// While f stays the same, the search goes depth first towards the goal. It does not make those
// moves in the order of their ranks, so pruning them would lead it into dead ends.
TEST(nothing_is_pruned_after_a_move_that_keeps_f_the_same) {
  const std::string rows = "________\n________\n________\n________\n________\n________\n________\n";
  const Puzzle puzzle = read_one_file("8 8\n" + rows + "abcdefgh\n\nabcdefgh\n" + rows).puzzle;
  Workshop shop;
  const Problem problem(puzzle, Metric::Step);
  const DistanceHeuristic distances(problem, shop.resources);
  GeneratorFactory factory(problem, shop.resources);
  Engine engine(problem, distances, factory, shop.resources);
  FoundGoals solutions(engine.generator(), shop.budget);
  ClosedList closed_list(shop.resources);
  Deepening deepening(engine.start(), 56, no_maximum, engine.searchers(), solutions, closed_list,
                      shop.resources);
  deepening.deepen();
  CHECK_EQUAL(solutions.depth(), 56);
  CHECK(shop.counters.states < 500'000);
}
