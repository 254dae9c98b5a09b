#include "search/estimates/tile_database.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace sliding_block {
namespace {

using Index = std::uint32_t;

// Breadth first from the goal. For each placement of the tiles it keeps a mask of the cells where
// the hole has been. `Cells` is the narrowest mask that holds the tray.
//
// A layer is made without a queue and almost without branches: every step from the layer before
// sets its bit in `arrived_`, seen or not, and one scan then picks out what is new. That also puts
// each layer in the order of its indices, so that memory is walked in streams.
template <class Cells>
class Builder {
 public:
  Builder(const TileTray& tray, std::size_t tiles, const Resources& resources)
      : masks_(tray.masks_as<Cells>()),
        bits_(bits_per_cell(tray)),
        index_bits_(static_cast<int>(tiles) * bits_),
        margin_(static_cast<std::size_t>(masks_.width) << (index_bits_ - bits_)),
        clock_(resources.clock),
        moves_(resources.budget, std::size_t{1} << index_bits_, 0),
        arrived_(resources.budget, moves_.size() + 2 * margin_ + row, 0),
        seen_(resources.budget, moves_.size() + row, 0),
        layer_(resources.budget),
        tiles_(tiles) {}

  Buffer<std::uint8_t> build(std::span<const int> homes, Word open) {
    Index goal = 0;
    for (std::size_t tile = 0; tile < homes.size(); ++tile) goal |= homes[tile] << tile * bits_;
    arrived_[margin_ + goal] = static_cast<Cells>(open);
    for (int moves = 0; scan(); ++moves) {
      for (std::size_t done = 0; done < layer_.size(); done += batch_size) {
        clock_.check();
        const std::span batch(&layer_[done], std::min(batch_size, layer_.size() - done));
        step_from(batch, settle(batch, std::min(moves, UINT8_MAX)));
      }
    }
    return std::move(moves_);
  }

 private:
  static constexpr std::size_t row = 16;  // entries scanned at a time
  static constexpr std::size_t batch_size = 64;
  using Batch = std::array<Cells, batch_size>;

  struct Node {
    Index index;
    Cells holes;
  };

  // Lists the placements at which the hole has arrived somewhere new. False if there are none.
  bool scan() {
    layer_.clear();
    const Cells* const arrived = &arrived_[margin_];
    const Cells* const seen = seen_.data();
    for (std::size_t first = 0; first < moves_.size(); first += row) {
      std::array<Cells, row> fresh;
      for (std::size_t i = 0; i < row; ++i) fresh[i] = arrived[first + i] & ~seen[first + i];
      if (!any_of(fresh)) continue;
      Node* end = layer_.extend(row);
      for (std::size_t i = 0; i < row; ++i) {
        *end = {static_cast<Index>(first + i), fresh[i]};
        end += fresh[i] != 0;
      }
      layer_.resize(end - layer_.data());
    }
    return !layer_.empty();
  }

  template <std::size_t Count>
  static bool any_of(const std::array<Cells, Count>& masks) {
    Word any = 0;
    for (const Word word : std::bit_cast<std::array<Word, sizeof masks / sizeof(Word)>>(masks))
      any |= word;
    return any != 0;
  }

  // Lets the hole roam among the other tiles, which is free, and returns where it gets to.
  Batch settle(std::span<const Node> nodes, int moves) {
    const TileMasks<Cells> masks = masks_;
    const Index field = (1U << bits_) - 1;
    Batch regions{};
    Batch free;
    free.fill(masks.floor);
    for (std::size_t i = 0; i < nodes.size(); ++i) regions[i] = nodes[i].holes;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      Batch cells{};
      const std::size_t shift = tile * bits_;
      for (std::size_t i = 0; i < nodes.size(); ++i)
        cells[i] = Cells{1} << (nodes[i].index >> shift & field);
      for (std::size_t i = 0; i < batch_size; ++i) free[i] ^= cells[i];
      tiles_[tile] = cells;
    }
    for (Batch gained = regions; any_of(gained);) {
      for (std::size_t i = 0; i < batch_size; ++i) {
        gained[i] = masks.around(regions[i]) & free[i] & ~regions[i];
        regions[i] |= gained[i];
      }
    }
    std::uint8_t* const table = moves_.data();
    Cells* const seen = seen_.data();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Index index = nodes[i].index;
      table[index] |= static_cast<std::uint8_t>(moves * (seen[index] == 0));
      seen[index] |= regions[i];
    }
    return regions;
  }

  // A tile that steps into the hole's region leaves the hole where it stood. A step that is not
  // possible sets no bit, and the margins take it if it leaves the array.
  void step_from(std::span<const Node> nodes, const Batch& regions) {
    const TileMasks<Cells> masks = masks_;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      Batch up, left, right, down;
      for (std::size_t i = 0; i < batch_size; ++i) {
        up[i] = tiles_[tile][i] & masks.below(regions[i]);
        left[i] = tiles_[tile][i] & masks.right_of(regions[i]);
        right[i] = tiles_[tile][i] & masks.left_of(regions[i]);
        down[i] = tiles_[tile][i] & masks.above(regions[i]);
      }
      const std::ptrdiff_t column = std::ptrdiff_t{1} << tile * bits_;
      const auto arrive = [&](const Batch& holes, std::ptrdiff_t step) {
        Cells* const arrived = &arrived_[margin_ + step];
        for (std::size_t i = 0; i < nodes.size(); ++i) arrived[nodes[i].index] |= holes[i];
      };
      arrive(up, -column * masks.width);
      arrive(left, -column);
      arrive(right, column);
      arrive(down, column * masks.width);
    }
  }

  TileMasks<Cells> masks_;
  int bits_;
  int index_bits_;
  std::size_t margin_;
  Clock& clock_;
  Buffer<std::uint8_t> moves_;
  Buffer<Cells> arrived_;
  Buffer<Cells> seen_;
  Buffer<Node> layer_;
  std::vector<Batch> tiles_;  // by tile and node of the batch: its cell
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
    return Builder<Cells>(tray, homes.size(), resources).build(homes, open);
  });
}

BuildCost cost_of_pattern_database(const TileTray& tray, std::size_t tiles) {
  std::uint64_t placements = 1;
  for (std::size_t tile = 0; tile < tiles; ++tile) placements *= count_cells(tray.floor()) - tile;
  const std::size_t mask = with_narrowest_mask(tray, [](auto cells) { return sizeof cells; });
  const std::size_t entries = std::size_t{1} << tiles * bits_per_cell(tray);
  // The margins are at most as long as the array, and a layer is a fraction of the placements.
  // Tables that outgrow the cache are slower to build.
  const std::uint64_t states_per_placement = entries > mebibytes(4).count ? 12 : 4;
  return {placements * states_per_placement,
          {entries * (1 + 3 * mask) + placements * sizeof(Word)}};
}

}  // namespace sliding_block
