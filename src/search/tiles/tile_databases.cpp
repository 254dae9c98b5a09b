#include "search/tiles/tile_databases.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "system/bits.h"

namespace sliding_block {
namespace {

// The cost of building a database, in entries of a projection: for each visit of an abstract
// state, and for preparing each cell.
constexpr std::size_t effort_per_visit = 6;
constexpr std::size_t tile_setup_per_cell = 64;
// Visits of each abstract state if all moves count. The hole then reaches the state's free
// cells at different distances, so the state occurs in several layers.
constexpr std::size_t visits_counting_all_moves = 4;

using Place = std::uint16_t;  // the index of an abstract state within its block

std::size_t power(std::size_t base, std::size_t exponent) {
  return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

std::size_t inner_tiles(const TileTray& tray, std::size_t tiles, std::size_t largest_block) {
  while (tiles > 1 && power(tray.cells(), tiles) > largest_block) --tiles;
  return tiles;
}

// Fills one database by breadth-first search backward from the goal states. A layer lists abstract
// states, each with a mask of the cells where the hole can be at that distance. `Cells` is the
// narrowest unsigned type that has a bit for each cell. Steps are reversible, so a neighbour of a
// layer is new unless it is in that layer or in the one before, and older layers need not be kept
// (frontier search: Korf, Zhang, Thayer and Hohwald 2005).
//
// A state's index has one digit for each tile, namely the tile's cell. The first few tiles are
// called inner, and the others outer. A block holds the states that differ only in their inner
// tiles, and fits in the processor's cache. The next layer is made one block at a time, from the
// current layer's states in that block and in the blocks that are one step of an outer tile away.
template <class Cells>
class TileBuilder {
 public:
  // `goals` holds, for each tile of the pattern, the cells on which it meets its goal.
  TileBuilder(const TileTray& tray, std::span<const Word> goals, Counted counted,
              const Resources& resources)
      : masks_(tray.masks_as<Cells>()),
        goals_(goals),
        counted_(counted),
        radix_(tray.cells()),
        inner_(inner_tiles(tray, goals.size(), resources.tuning.databases.tile_block)),
        block_size_(power(radix_, inner_)),
        margin_(block_size_ / radix_ * masks_.width),
        outer_(goals.size() - inner_),
        blocks_(power(radix_, outer_.size())),
        clock_(resources.clock),
        inner_cells_(resources.budget, inner_ * block_size_, 0),
        taken_(resources.budget, block_size_, 0),
        arrived_(resources.budget, block_size_ + 2 * margin_ + word_bits, 0),
        table_(zeros<Word>(blocks_ * block_size_ / sizeof(Word) + 1, resources)),
        before_(resources.budget),
        layer_(resources.budget),
        next_(resources.budget) {
    for (std::size_t tile = 0, stride = 1; tile < inner_; ++tile, stride *= radix_) {
      for (std::size_t run = 0; run < block_size_ / stride; ++run) {
        const Cells cell = Cells{1} << run % radix_;
        for (std::size_t place = run * stride; place < (run + 1) * stride; ++place)
          taken_[place] |= inner_cells_[tile * block_size_ + place] = cell;
      }
    }
  }

  // In a goal state, the hole is on one of `goal_holes` that the pattern's tiles leave free.
  Buffer<Word> build(Word goal_holes) {
    // Colour the cells like a chessboard. A step of a pattern tile changes that tile's colour. So
    // if only such steps count, and the search begins with the tiles in one arrangement, no
    // neighbour of a layer is in that layer.
    const bool layers_alternate = counted_ == Counted::PatternMoves &&
                                  std::all_of(goals_.begin(), goals_.end(),
                                              [](Word cells) { return count_cells(cells) == 1; });
    layer_.begin(blocks_);
    before_.begin(blocks_);
    for (int moves = 0; moves == 0 || !layer_.places.empty(); ++moves) {
      next_.clear();
      for_each_block([&](std::size_t block, Cells open) {
        next_.begin(block);
        bool is_goal = false;
        if (moves == 0) {
          for_each_goal_state(open, [&](std::size_t place, Cells free) {
            arrived_[margin_ + place] = static_cast<Cells>(goal_holes & free);
            is_goal = true;
          });
        }
        if (counted_ == Counted::AllMoves) step_other_tiles(block, open);
        if (step_inner_tiles(block) + step_outer_tiles(block, open) > 0 || is_goal) {
          clock_.check();
          drop_arrivals_in(before_, block);
          if (!layers_alternate) drop_arrivals_in(layer_, block);
          take_arrivals();
          record_distances(block, open, std::min(moves, UINT8_MAX));
        }
      });
      next_.begin(blocks_);
      std::swap(before_, layer_);
      std::swap(layer_, next_);
    }
    // An entry of 0 also means "no distance yet", so a goal state's may have been overwritten.
    for_each_block([&](std::size_t block, Cells open) {
      for_each_goal_state(open, [&](std::size_t place, Cells /*free*/) {
        entries()[block * block_size_ + place] = 0;
      });
    });
    return std::move(table_);
  }

 private:
  // Abstract states in the order of their blocks, each with the cells where its hole can be.
  struct Layer {
    explicit Layer(MemoryBudget& budget) : places(budget), holes(budget), starts(budget) {}

    void clear() {
      resize(0);
      starts.clear();
    }
    void resize(std::size_t size) {
      places.resize(size);
      holes.resize(size);
    }
    void begin(std::size_t block) {
      while (starts.size() <= block) starts.push_back(places.size());
    }

    Buffer<Place> places;
    Buffer<Cells> holes;
    Buffer<std::size_t> starts;  // by block
  };

  // Calls `visit(block, open)` for each block in which the outer tiles are on different floor
  // cells. `open` holds the floor cells that the outer tiles leave free.
  template <class Visit>
  void for_each_block(Visit visit) {
    place_outer_tiles(outer_.size(), 0, masks_.floor, visit);
  }

  template <class Visit>
  void place_outer_tiles(std::size_t left, std::size_t block, Cells open, Visit& visit) {
    if (left == 0) return visit(block, open);
    for_each_bit(Word{open}, [&](Spot cell) {
      outer_[left - 1] = cell;
      place_outer_tiles(left - 1, block * radix_ + cell, open ^ Cells{1} << cell, visit);
    });
  }

  // Calls `visit(place, free)` for each state of the current block in which every tile meets its
  // goal. `free` holds the floor cells that the tiles leave free.
  template <class Visit>
  void for_each_goal_state(Cells open, Visit visit) const {
    for (std::size_t tile = 0; tile < outer_.size(); ++tile) {
      if ((goals_[inner_ + tile] >> outer_[tile] & 1) == 0) return;
    }
    place_inner_tiles_on_goals(inner_, 0, open, visit);
  }

  template <class Visit>
  void place_inner_tiles_on_goals(std::size_t left, std::size_t place, Cells open,
                                  Visit& visit) const {
    if (left == 0) return visit(place, open);
    for_each_bit(goals_[left - 1] & open, [&](Spot cell) {
      place_inner_tiles_on_goals(left - 1, place * radix_ + cell, open ^ Cells{1} << cell, visit);
    });
  }

  // This function and the next record in `arrived_` the states of the block that one step of a
  // pattern tile leads to, and return how many states they examined. A tile can step to a cell
  // where the hole can be, and the hole is then where the tile was. An impossible step sets no bit,
  // but its index can lie outside the block, so `arrived_` has a margin at both ends.
  std::size_t step_inner_tiles(std::size_t block) {
    const TileMasks<Cells> masks = masks_;
    const std::size_t first = layer_.starts[block];
    const std::size_t end = layer_.starts[block + 1];
    const Place* const places = layer_.places.data();
    const Cells* const all_holes = layer_.holes.data();
    std::ptrdiff_t column = 1;
    for (std::size_t tile = 0; tile < inner_; ++tile, column *= radix_) {
      const Cells* const cells = &inner_cells_[tile * block_size_];
      const std::ptrdiff_t row = column * masks.width;
      Cells* const all_arrived = &arrived_[margin_];
      for (std::size_t i = first; i < end; ++i) {
        const Cells cell = cells[places[i]];
        const Cells holes = all_holes[i];
        Cells* const arrived = all_arrived + places[i];
        arrived[-row] |= cell & masks.below(holes);
        arrived[-column] |= cell & masks.right_of(holes);
        arrived[column] |= cell & masks.left_of(holes);
        arrived[row] |= cell & masks.above(holes);
      }
    }
    return end - first;
  }

  std::size_t step_outer_tiles(std::size_t block, Cells open) {
    const Place* const places = layer_.places.data();
    const Cells* const holes = layer_.holes.data();
    Cells* const arrived = &arrived_[margin_];
    std::size_t count = 0;
    std::size_t stride = 1;
    for (const Spot to : outer_) {
      const Cells target = Cells{1} << to;
      for_each_bit(Word{Cells(masks_.around(target) & open)}, [&](Spot from) {
        const std::size_t source = block + (from - to) * stride;
        const std::size_t end = layer_.starts[source + 1];
        const int turn = from - to;
        count += end - layer_.starts[source];
        for (std::size_t i = layer_.starts[source]; i < end; ++i)
          arrived[places[i]] |= std::rotl(Cells(holes[i] & target), turn);
      });
      stride *= radix_;
    }
    return count;
  }

  // Records the steps of don't-care tiles, which move only the hole.
  void step_other_tiles(std::size_t block, Cells open) {
    for (std::size_t i = layer_.starts[block]; i < layer_.starts[block + 1]; ++i) {
      const Place place = layer_.places[i];
      arrived_[margin_ + place] |= masks_.around(layer_.holes[i]) & open & ~taken_[place];
    }
  }

  void drop_arrivals_in(const Layer& layer, std::size_t block) {
    const Place* const places = layer.places.data();
    const Cells* const holes = layer.holes.data();
    Cells* const arrived = &arrived_[margin_];
    for (std::size_t i = layer.starts[block], end = layer.starts[block + 1]; i < end; ++i)
      arrived[places[i]] &= ~holes[i];
  }

  // Moves the contents of `arrived_` to the next layer.
  void take_arrivals() {
    Cells* const arrived = &arrived_[margin_];
    std::size_t size = next_.places.size();
    next_.resize(size + block_size_);
    Place* const places = next_.places.data();
    Cells* const holes = next_.holes.data();
    for (std::size_t first = 0; first < block_size_; first += word_bits) {
      for_each_bit(nonzero_among(arrived + first), [&](int bit) {
        const std::size_t place = first + bit;
        places[size] = static_cast<Place>(place);
        holes[size++] = std::exchange(arrived[place], 0);
      });
    }
    next_.resize(size);
  }

  // Returns a word whose bit i says whether masks[i] is not zero, for 64 masks.
  static Word nonzero_among(const Cells* masks) {
    constexpr Word gather_low_bits =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    std::array<std::uint8_t, word_bits> flags;
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = masks[i] != 0;
    Word bits = 0;
    for (const Word eight : same_bits<std::array<Word, sizeof(Word)>>(flags))
      bits = bits >> 8 | (eight * gather_low_bits & Word{UINT8_MAX} << 56);
    return bits;
  }

  // Writes the distance of each of the block's new states that has none yet. If the moves of
  // don't-care tiles are not counted, it first extends each state's mask to all cells that the hole
  // reaches by such moves.
  void record_distances(std::size_t block, Cells open, int moves) {
    constexpr std::size_t batch_size = 32;
    const TileMasks<Cells> masks = masks_;
    const Cells* const taken = taken_.data();
    std::uint8_t* const table = entries() + block * block_size_;
    for (std::size_t done = next_.starts[block]; done < next_.places.size(); done += batch_size) {
      const std::size_t count = std::min(batch_size, next_.places.size() - done);
      const Place* const places = &next_.places[done];
      Cells* const holes = &next_.holes[done];
      std::array<Cells, batch_size> reached{};
      std::array<Cells, batch_size> free{};
      for (std::size_t i = 0; i < count; ++i) {
        reached[i] = holes[i];
        free[i] = open & ~taken[places[i]];
      }
      for (Cells gained = counted_ == Counted::PatternMoves; gained != 0;) {
        gained = 0;
        for (std::size_t i = 0; i < batch_size; ++i) {
          const Cells more = masks.around(reached[i]) & free[i] & ~reached[i];
          reached[i] |= more;
          gained |= more;
        }
      }
      for (std::size_t i = 0; i < count; ++i) {
        holes[i] = reached[i];
        std::uint8_t& entry = table[places[i]];
        entry |= static_cast<std::uint8_t>(moves * (entry == 0));
      }
    }
  }

  std::uint8_t* entries() { return reinterpret_cast<std::uint8_t*>(table_.data()); }

  TileMasks<Cells> masks_;
  std::span<const Word> goals_;
  Counted counted_;
  std::size_t radix_;
  std::size_t inner_;
  std::size_t block_size_;
  std::size_t margin_;
  std::vector<Spot> outer_;  // by outer tile: its cell in the current block
  std::size_t blocks_;
  Clock& clock_;
  Buffer<Cells> inner_cells_;  // by inner tile and place: its cell
  Buffer<Cells> taken_;        // by place: the cells of all inner tiles
  Buffer<Cells> arrived_;      // by place: the hole's new cells in the current block
  Buffer<Word> table_;
  Layer before_;
  Layer layer_;
  Layer next_;
};

template <class Body>
auto with_narrowest_mask(const TileTray& tray, Body body) {
  if (tray.cells() <= 16) return body(std::uint16_t{});
  return tray.cells() <= 32 ? body(std::uint32_t{}) : body(Word{});
}

}  // namespace

double TileAbstraction::entries_for(const Kind& kind) const {
  const bool is_one_goal_tile = kind.pieces() == 1 && !kind.goals.empty();
  return is_one_goal_tile ? tray_.cells() : std::numeric_limits<double>::infinity();
}

BuildCost TileAbstraction::cost_of(const Pattern& pattern) const {
  EntryCount states = 1;
  for (std::size_t tile = 0; tile < pattern.size(); ++tile)
    states *= count_cells(tray_.floor()) - tile;
  const EntryCount visits =
      states * (counted_ == Counted::AllMoves ? visits_counting_all_moves : 1);
  const std::size_t mask = with_narrowest_mask(tray_, [](auto cells) { return sizeof cells; });
  const std::size_t entries = power(tray_.cells(), pattern.size());
  const std::size_t block = std::min(entries, resources_.tuning.databases.tile_block);
  // For each state of a block, the builder's arrays hold a mask for each tile and at most so many
  // more. A layer lists a state once at most, and is assumed to list at most half of them.
  constexpr std::size_t other_masks = 12;
  const std::size_t masks_per_place = pattern.size() + other_masks;
  const std::uint64_t layers = 3 * states * (sizeof(Place) + mask) / 2;
  return {effort_per_visit * visits + tile_setup_per_cell * std::size_t(tray_.cells()),
          {entries},
          saturated(masks_per_place * block * mask + layers)};
}

PatternDatabase TileAbstraction::build(const Pattern& pattern) const {
  std::vector<Word> goals;
  std::vector<PatternDatabase::Index> offsets;
  for (const KindId kind : pattern) {
    const std::size_t stride = power(tray_.cells(), goals.size());
    for (Spot spot = 0; spot < tray_.cells(); ++spot) offsets.push_back(spot * stride);
    Word& cells = goals.emplace_back();
    for (const Cell place : problem_.kind(kind).goals) cells |= TileTray::bit(tray_.spot_of(place));
  }
  return {pattern, std::move(offsets), with_narrowest_mask(tray_, [&]<class Cells>(Cells) {
            return TileBuilder<Cells>(tray_, goals, counted_, resources_)
                .build(tray_.left_open_by(problem_.fixed_goals()));
          })};
}

}  // namespace sliding_block
