#include "support/naive_search.h"

#include <algorithm>
#include <set>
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

}  // namespace sliding_block::test
