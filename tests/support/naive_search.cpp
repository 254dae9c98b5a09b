#include "support/naive_search.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>

namespace sliding_block::test {
namespace {

// Each piece as (shape, its number if the goal names it, mobility, colour, anchor), sorted.
using Layout = std::vector<std::tuple<ShapeId, std::optional<PieceId>, Mobility, ColourId, Cell>>;

Layout layout_of(const Puzzle& puzzle, const Anchors& anchors) {
  Layout layout;
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    layout.emplace_back(puzzle.pieces[i].shape, std::nullopt, puzzle.pieces[i].mobility,
                        puzzle.pieces[i].colour, anchors[i]);
  }
  for (const Goal& goal : puzzle.goals) {
    if (goal.piece) std::get<1>(layout[index_of(*goal.piece)]) = goal.piece;
  }
  std::sort(layout.begin(), layout.end());
  return layout;
}

bool is_solved(const Puzzle& puzzle, const Layout& layout) {
  return std::all_of(puzzle.goals.begin(), puzzle.goals.end(), [&](const Goal& goal) {
    const Mobility mobility = goal.piece ? puzzle.piece(*goal.piece).mobility : goal.mobility;
    return std::binary_search(
        layout.begin(), layout.end(),
        std::tuple(goal.shape, goal.piece, mobility, goal.colour, goal.anchor));
  });
}

// The other anchors that a piece reaches in one move, among the taken cells.
std::set<Cell> reach(const Puzzle& puzzle, const Grid<bool>& taken, const Piece& piece, Cell from,
                     Metric metric) {
  const auto is_open = [&](Cell cell) {
    return taken.size().contains(cell) && !taken[cell] && puzzle.tray[cell] != Terrain::Wall &&
           (puzzle.tray[cell] != Terrain::Gate || piece.mobility.passes_gates);
  };
  const auto fits = [&](Cell anchor) {
    bool free = true;
    puzzle.shape(piece.shape).for_each_cell_at(anchor, [&](Cell cell) {
      free = free && is_open(cell);
    });
    return free;
  };
  std::set<Cell> reached{from};
  for (std::vector<Cell> open{from}; !open.empty();) {
    const Cell at = open.back();
    open.pop_back();
    for (const Direction direction : all_directions) {
      if (!(offset_of(direction).rows != 0 ? piece.mobility.vertical : piece.mobility.horizontal))
        continue;
      for (Cell to = at + direction; fits(to) && reached.insert(to).second; to = to + direction) {
        if (metric == Metric::Path) open.push_back(to);
        if (metric != Metric::Slide) break;
      }
    }
  }
  reached.erase(from);
  return reached;
}

// All that the start can reach, nearest first.
struct Graph {
  std::map<Layout, std::size_t> numbers;
  std::vector<std::vector<std::size_t>> children;  // by number
};

std::optional<Graph> graph_of(const Puzzle& puzzle, Metric metric, std::size_t most_states) {
  std::vector<Anchors> positions{start_of(puzzle)};
  Graph graph{{{layout_of(puzzle, positions[0]), 0}}, {}};
  for (std::size_t next = 0; next < positions.size(); ++next) {
    if (positions.size() > most_states) return std::nullopt;
    graph.children.emplace_back();
    for (const Move& move : naive_moves(puzzle, positions[next], metric)) {
      const Anchors child = after(positions[next], move);
      const auto [entry, is_new] =
          graph.numbers.emplace(layout_of(puzzle, child), positions.size());
      if (is_new) positions.push_back(child);
      graph.children.back().push_back(entry->second);
    }
  }
  return graph;
}

// By number: the moves from the nearest root.
std::vector<MoveCount> distances_in(const Graph& graph, std::vector<std::size_t> queue) {
  std::vector<MoveCount> distances(graph.children.size(), -1);
  for (const std::size_t root : queue) distances[root] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t child : graph.children[queue[next]]) {
      if (distances[child] >= 0) continue;
      distances[child] = distances[queue[next]] + 1;
      queue.push_back(child);
    }
  }
  return distances;
}

}  // namespace

std::vector<Move> naive_moves(const Puzzle& puzzle, const Anchors& anchors, Metric metric) {
  Grid<bool> taken(puzzle.size());
  const auto paint = [&](std::size_t i, bool value) {
    puzzle.shape(puzzle.pieces[i].shape).for_each_cell_at(anchors[i], [&](Cell cell) {
      taken[cell] = value;
    });
  };
  for (std::size_t i = 0; i < anchors.size(); ++i) paint(i, true);
  std::vector<Move> moves;
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    paint(i, false);
    for (const Cell to : reach(puzzle, taken, puzzle.pieces[i], anchors[i], metric)) {
      moves.push_back({anchors[i], to});
    }
    paint(i, true);
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

Anchors start_of(const Puzzle& puzzle) {
  Anchors anchors;
  for (const Piece& piece : puzzle.pieces) anchors.push_back(piece.anchor);
  return anchors;
}

Anchors after(Anchors anchors, const Move& move) {
  *std::find(anchors.begin(), anchors.end(), move.from) = move.to;
  return anchors;
}

// Moves are tried in canonical order, so the first solution found is the canonical one.
NaiveResult naive_search(const Puzzle& puzzle, Metric metric, std::size_t most_states) {
  struct Node {
    Anchors anchors;
    std::size_t parent = 0;
    Move move{};
  };
  std::vector<Node> nodes{{start_of(puzzle)}};
  std::set<Layout> seen{layout_of(puzzle, nodes[0].anchors)};
  if (is_solved(puzzle, *seen.begin())) return {true, std::vector<Move>{}};

  for (std::size_t next = 0; next < nodes.size(); ++next) {
    if (nodes.size() > most_states) return {};
    for (const Move& move : naive_moves(puzzle, nodes[next].anchors, metric)) {
      const Anchors child = after(nodes[next].anchors, move);
      const auto [layout, is_new] = seen.insert(layout_of(puzzle, child));
      if (!is_new) continue;
      nodes.push_back({child, next, move});
      if (!is_solved(puzzle, *layout)) continue;
      std::vector<Move> moves;
      for (auto i = nodes.size() - 1; i != 0; i = nodes[i].parent) moves.push_back(nodes[i].move);
      std::reverse(moves.begin(), moves.end());
      return {true, moves};
    }
  }
  return {true, std::nullopt};
}

std::optional<Census> naive_census(const Puzzle& puzzle, Metric metric, std::size_t most_states) {
  const std::optional<Graph> graph = graph_of(puzzle, metric, most_states);
  if (!graph) return std::nullopt;
  std::vector<std::size_t> solved;
  for (const auto& [layout, number] : graph->numbers) {
    if (is_solved(puzzle, layout)) solved.push_back(number);
  }
  const std::vector<MoveCount> from_start = distances_in(*graph, {0});
  Census census{std::vector<PositionCount>(from_start.back() + 1), solved.size()};
  for (const MoveCount distance : from_start) ++census.by_distance[distance];
  if (solved.empty()) return census;

  const std::vector<MoveCount> to_goal = distances_in(*graph, solved);
  census.fewest = to_goal[0];
  census.hardest = RatedStart{{}, *std::max_element(to_goal.begin(), to_goal.end())};
  std::vector<std::uint64_t> ways(to_goal.size());
  ways[0] = 1;
  std::uint64_t solutions = 0;
  for (std::size_t number = 0; number < ways.size(); ++number) {
    solutions += to_goal[number] == 0 ? ways[number] : 0;
    for (const std::size_t child : graph->children[number])
      ways[child] += to_goal[child] < to_goal[number] ? ways[number] : 0;
  }
  census.shortest_solutions = std::to_string(solutions);
  return census;
}

bool naive_reaches(const Puzzle& from, const Puzzle& to) {
  return graph_of(from, Metric::Step, SIZE_MAX)->numbers.contains(layout_of(to, start_of(to)));
}

}  // namespace sliding_block::test
