#include "search/tiles/pattern_database.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace sliding_block {
namespace {

using Index = std::uint32_t;

// Breadth first from the goal. A node is a placement of the tiles together with the region in which
// the hole roams for nothing. `Cells` is the narrowest mask that holds the tray.
template <class Cells>
class Builder {
 public:
  Builder(const TileTray& tray, std::size_t tiles, const Resources& resources)
      : tray_(tray),
        tiles_(static_cast<int>(tiles)),
        bits_(bits_per_cell(tray)),
        watch_(resources.watch),
        moves_(resources.budget, std::size_t{1} << tiles_ * bits_, 0),
        holes_seen_(resources.budget, moves_.size(), 0),
        next_layer_(resources.budget),
        steps_(resources.budget, batch_size * tiles * all_directions.size(), Step{}) {
    for_each_bit(tray.floor(), [&](int cell) {
      std::size_t count = 0;
      neighbours_[cell].fill(static_cast<std::uint8_t>(cell));  // never the hole, so never a move
      for_each_bit(tray.around(TileTray::bit(cell)), [&](int neighbour) {
        neighbours_[cell][count++] = static_cast<std::uint8_t>(neighbour);
      });
    });
  }

  Buffer<std::uint8_t> build(std::span<const int> homes, Word open, Budget& budget) {
    Index goal = 0;
    Word free = tray_.floor();
    for (int tile = 0; tile < tiles_; ++tile) {
      goal |= static_cast<Index>(homes[tile]) << tile * bits_;
      free &= ~TileTray::bit(homes[tile]);
    }
    visit(goal, open, free, 0);
    Buffer<Node> layer(budget);
    for (int moves = 1; !next_layer_.empty(); ++moves) {
      std::swap(layer, next_layer_);
      next_layer_.clear();
      for (std::size_t done = 0; done < layer.size(); done += batch_size) {
        watch_.check();
        expand({&layer[done], std::min(batch_size, layer.size() - done)},
               std::min(moves, UINT8_MAX));
      }
    }
    return std::move(moves_);
  }

 private:
  static constexpr std::size_t batch_size = 64;

  struct Node {
    Index index;
    Cells region;
    Cells free;  // all that the tiles leave
  };

  // A tile has stepped from `hole` to `filled`.
  struct Step {
    Index index;
    std::uint16_t node;
    std::uint8_t hole;
    std::uint8_t filled;
  };

  void visit(Index index, Word holes, Word free, int moves) {
    const auto region = static_cast<Cells>(tray_.flood(holes, free));
    if (holes_seen_[index] == 0) moves_[index] = static_cast<std::uint8_t>(moves);
    holes_seen_[index] |= region;
    next_layer_.push_back({index, region, static_cast<Cells>(free)});
  }

  // The first two loops do not branch, so the second can wait for many cache misses at once.
  void expand(std::span<const Node> nodes, int moves) {
    const int bits = bits_;
    Step* end = steps_.data();
    for (std::size_t n = 0; n < nodes.size(); ++n) {
      const Node node = nodes[n];
      for (int shift = 0; shift < tiles_ * bits; shift += bits) {
        const auto from = static_cast<std::uint8_t>(node.index >> shift & ((1U << bits) - 1));
        for (const std::uint8_t to : std::array(neighbours_[from])) {
          *end = {node.index ^ static_cast<Index>(from ^ to) << shift,
                  static_cast<std::uint16_t>(n), from, to};
          end += node.region >> to & 1;
        }
      }
    }
    const Cells* const seen = holes_seen_.data();
    const auto is_new = [=](const Step& step) { return (seen[step.index] >> step.hole & 1) == 0; };
    Step* new_end = steps_.data();
    for (const Step step : std::span(steps_.data(), end)) {
      *new_end = step;
      new_end += is_new(step);
    }
    for (const Step step : std::span(steps_.data(), new_end)) {
      const Word hole = TileTray::bit(step.hole);
      const Word free = nodes[step.node].free ^ hole ^ TileTray::bit(step.filled);
      if (is_new(step)) visit(step.index, hole, free, moves);
    }
  }

  const TileTray tray_;
  int tiles_;
  int bits_;
  Watch& watch_;
  std::array<std::array<std::uint8_t, 4>, word_bits> neighbours_{};
  Buffer<std::uint8_t> moves_;
  Buffer<Cells> holes_seen_;
  Buffer<Node> next_layer_;
  Buffer<Step> steps_;
};

template <class Body>
auto with_narrowest_mask(const TileTray& tray, Body body) {
  if (tray.cells() <= 16) return body(std::uint16_t{});
  return tray.cells() <= 32 ? body(std::uint32_t{}) : body(Word{});
}

}  // namespace

int bits_per_cell(const TileTray& tray) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(tray.cells() - 1)));
}

Buffer<std::uint8_t> build_pattern_database(const TileTray& tray, std::span<const int> homes,
                                            Word open, const Resources& resources) {
  return with_narrowest_mask(tray, [&]<class Cells>(Cells) {
    return Builder<Cells>(tray, homes.size(), resources).build(homes, open, resources.budget);
  });
}

BuildCost cost_of_pattern_database(const TileTray& tray, std::size_t tiles) {
  std::uint64_t placements = 1;
  for (std::size_t tile = 0; tile < tiles; ++tile) placements *= count_cells(tray.floor()) - tile;
  const std::size_t mask = with_narrowest_mask(tray, [](auto cells) { return sizeof cells; });
  const std::size_t entries = std::size_t{1} << tiles * bits_per_cell(tray);
  // The two layers in hand, with their spare room, hold about one node for each placement.
  return {placements, {entries * (1 + mask) + placements * (sizeof(Index) + 2 * mask)}};
}

}  // namespace sliding_block
